#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

constexpr std::string_view required_terms = "requiredDuringSchedulingIgnoredDuringExecution";
constexpr std::string_view preferred_terms = "preferredDuringSchedulingIgnoredDuringExecution";

void check_node_expression(const Field& expression) {
  expression["key"].required().is(qualified_name);
  const Field operation = expression["operator"];
  operation.required().one_of({"In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt"});
  const Field values = expression["values"];
  if (is_one_of(operation.text(), {"Exists", "DoesNotExist"})) {
    values.forbidden(say("with operator {}", operation.text()));
  } else {
    values.required();
  }
  if (is_one_of(operation.text(), {"Gt", "Lt"})) values.at_most_items(1);
}

void check_node_term(const Field& term) {
  for (const Field& expression : term["matchExpressions"].items()) {
    check_node_expression(expression);
  }
  for (const Field& expression : term["matchFields"].items()) {
    expression["key"].required().one_of({"metadata.name"});
    expression["operator"].required().one_of({"In", "NotIn"});
    expression["values"].required().at_most_items(1).each_is(dns_subdomain);
  }
}

void check_label_keys(const Field& keys, const Field& selector) {
  keys.each_is(qualified_name);
  if (!selector.exists()) keys.forbidden("without a labelSelector");
}

void check_pod_term(const Field& term) {
  term["topologyKey"].required().is(qualified_name);
  term["namespaces"].each_is(dns_label);
  check_label_selector(term["labelSelector"]);
  check_label_selector(term["namespaceSelector"].since(22));
  check_label_keys(term["matchLabelKeys"].since(31), term["labelSelector"]);
  check_label_keys(term["mismatchLabelKeys"].since(31), term["labelSelector"]);
  for (const Field& key : term["matchLabelKeys"].since(31).items()) {
    key.must(!term["mismatchLabelKeys"].node().has_item(key.text()),
             "not be in mismatchLabelKeys too");
  }
}

void check_affinity(const Field& affinity) {
  check_node_selector(affinity["nodeAffinity"][required_terms]);
  for (const Field& term : affinity["nodeAffinity"][preferred_terms].items()) {
    term["weight"].required().within(1, 100);
    check_node_term(term["preference"]);
  }
  for (const std::string_view kind : {"podAffinity", "podAntiAffinity"}) {
    for (const Field& term : affinity[kind][required_terms].items()) check_pod_term(term);
    for (const Field& term : affinity[kind][preferred_terms].items()) {
      term["weight"].required().within(1, 100);
      check_pod_term(term["podAffinityTerm"]);
    }
  }
}

void check_spread(const Field& constraint) {
  constraint["maxSkew"].required().at_least(1);
  constraint["topologyKey"].required();
  const Field action = constraint["whenUnsatisfiable"];
  action.required().one_of({"DoNotSchedule", "ScheduleAnyway"});
  const Field domains = constraint["minDomains"].since(27);
  domains.at_least(1);
  if (action.text() == "ScheduleAnyway") domains.forbidden("with ScheduleAnyway");
  constraint["nodeAffinityPolicy"].since(26).not_empty().one_of({"Honor", "Ignore"});
  constraint["nodeTaintsPolicy"].since(26).not_empty().one_of({"Honor", "Ignore"});
  check_label_selector(constraint["labelSelector"].since(27));
  check_label_keys(constraint["matchLabelKeys"].since(27), constraint["labelSelector"]);
}

void check_toleration(const Field& toleration) {
  toleration["key"].is(qualified_name);
  const Field operation = toleration["operator"];
  const Field effect = toleration["effect"];
  effect.one_of({"NoSchedule", "PreferNoSchedule", "NoExecute"});
  effect.must(!toleration["tolerationSeconds"].exists() || effect.text() == "NoExecute",
              "be NoExecute when tolerationSeconds is set");
  if (operation.text() == "Exists") {
    toleration["value"].forbidden("with operator Exists");
    return;
  }
  operation.must(toleration["key"].is_set(), "be Exists when there is no key");
  if (!toleration.before(35) && is_one_of(operation.text(), {"Gt", "Lt"})) return;
  operation.one_of({"Equal", "Exists"});
  toleration["value"].is(label_value);
}

}  // namespace

void check_node_selector(const Field& selector) {
  for (const Field& term : selector.required({"nodeSelectorTerms"})["nodeSelectorTerms"].items()) {
    check_node_term(term);
    for (const Field& expression : term["matchExpressions"].since(33).items()) {
      expression["values"].each_is(label_value);
    }
  }
}

void check_tolerations(const Field& tolerations) {
  for (const Field& toleration : tolerations.items()) check_toleration(toleration);
}

void check_scheduling(const Field& spec) {
  check_labels(spec["nodeSelector"]);
  check_tolerations(spec["tolerations"]);
  if (spec["affinity"].exists()) check_affinity(spec["affinity"]);
  const Field constraints = spec["topologySpreadConstraints"].since(18);
  for (const Field& constraint : constraints.unique({"topologyKey", "whenUnsatisfiable"}).items()) {
    check_spread(constraint);
  }
  for (const Field& gate : spec["schedulingGates"].since(27).unique({"name"}).items()) {
    gate["name"].required().is(qualified_name);
  }
}

}  // namespace risk::validation
