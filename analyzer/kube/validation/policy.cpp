#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {

void check_disruption_budget(const Field& object) {
  const Field spec = object["spec"];
  spec.at_most_one_of({"minAvailable", "maxUnavailable"});
  check_count_or_percent(spec["minAvailable"]);
  check_count_or_percent(spec["maxUnavailable"]);
  check_label_selector(spec["selector"]);
  spec["unhealthyPodEvictionPolicy"].since(27).not_empty().one_of(
      {"IfHealthyBudget", "AlwaysAllow"});
}

void check_priority_class(const Field& object) {
  constexpr std::int64_t highest_user_priority = 1000000000;
  const Field name = object["metadata"]["name"];
  if (is_one_of(name.text(), {"system-node-critical", "system-cluster-critical"})) return;
  name.must(!name.text().starts_with("system-"), "not start with system-");
  const Field value = object["value"];
  value.must(value.integer().value_or(0) <= highest_user_priority, "be at most 1000000000");
  object["preemptionPolicy"].not_empty().one_of({"PreemptLowerPriority", "Never"});
}

void check_runtime_class(const Field& object) {
  object["handler"].required().is(dns_label);
  check_container_amounts(object["overhead"]["podFixed"].since(18));
  check_labels(object["scheduling"]["nodeSelector"]);
  const Field tolerations = object["scheduling"]["tolerations"];
  check_tolerations(tolerations.unique({"key", "operator", "value", "effect"}));
}

void check_lease(const Field& object) {
  object["spec"]["leaseDurationSeconds"].at_least(1);
  object["spec"]["leaseTransitions"].at_least(0);
}

}  // namespace risk::validation
