#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

struct MetricSource {
  std::string_view type;
  std::string_view key;
};

constexpr MetricSource metric_sources[] = {{"Resource", "resource"},
                                           {"ContainerResource", "containerResource"},
                                           {"Pods", "pods"},
                                           {"Object", "object"},
                                           {"External", "external"}};

void check_object_reference(const Field& reference) {
  reference["kind"].required().is(path_segment);
  reference["name"].required().is(path_segment);
}

void check_target(const Field& target, std::string_view source) {
  target["type"].required().one_of({"Utilization", "Value", "AverageValue"});
  target["value"].positive_amount();
  target["averageValue"].positive_amount();
  target["averageUtilization"].at_least(1);
  if (source == "pods") {
    target["averageValue"].required();
  } else if (source == "object") {
    target.reject_if(!target["value"].exists() && !target["averageValue"].exists(),
                     "needs value or averageValue");
  } else {
    target.exactly_one_of({source == "external" ? "value" : "averageUtilization", "averageValue"});
  }
}

void check_metric_source(const Field& source) {
  check_target(source["target"].required(), source.key());
  if (is_one_of(source.key(), {"resource", "containerResource"})) {
    source["name"].required();
  } else {
    source["metric"]["name"].required().is(path_segment);
  }
  if (source.key() == "object") check_object_reference(source["describedObject"]);
  if (source.key() != "containerResource") return;
  source["container"].required().is(dns_label);
  source["name"].is({is_container_resource, "a resource of a container, such as cpu or memory"});
}

void check_metric(const Field& metric) {
  const Field type = metric["type"];
  type.required().one_of({"Resource", "ContainerResource", "Pods", "Object", "External"});
  metric.at_most_one_of({"resource", "containerResource", "pods", "object", "external"});
  for (const MetricSource& source : metric_sources) {
    if (type.text() == source.type && metric[source.key].required().exists()) {
      check_metric_source(metric[source.key]);
    }
  }
}

void check_scaling_rules(const Field& rules) {
  rules["stabilizationWindowSeconds"].within(0, 3600);
  rules["selectPolicy"].not_empty().one_of({"Max", "Min", "Disabled"});
  rules["tolerance"].since(35).amount();
  const Field policies = rules["policies"];
  policies.reject_if(policies.exists() && !policies.is_set(), "must hold a policy, or be left out");
  for (const Field& policy : policies.items()) {
    policy["type"].required().one_of({"Pods", "Percent"});
    policy["value"].required().at_least(1);
    policy["periodSeconds"].required().within(1, 1800);
  }
}

void check_scale_target(const Field& target) {
  check_object_reference(target);
  const Field api_version = target["apiVersion"].since(34);
  api_version.must(
      split(api_version.text(), '/').size() == 2 ||
          (target["kind"].text() == "ReplicationController" && !contains(api_version.text(), "/")),
      "be a group and version, such as apps/v1");
}

}  // namespace

void check_autoscaler(const Field& object) {
  const Field spec = object["spec"];
  check_scale_target(spec["scaleTargetRef"]);
  bool has_outside_metric = false;
  for (const Node& metric : spec["metrics"].node().items()) {
    has_outside_metric |= is_one_of(metric["type"].text(), {"Object", "External"});
  }
  // Scaling to zero, where a cluster allows it, needs a metric that does not come from the pods.
  const std::int64_t least =
      spec["minReplicas"].at_least(has_outside_metric ? 0 : 1).integer().value_or(1);
  if (spec.before(37)) spec["minReplicas"].unless_gated().at_least(1);
  const Field most = spec["maxReplicas"];
  most.required().at_least(1).must(most.integer().value_or(least) >= least,
                                   say("be at least minReplicas, {}", least));
  spec["targetCPUUtilizationPercentage"].at_least(1);
  if (!is_one_of(object["apiVersion"].text(), {"autoscaling/v2", "autoscaling/v2beta2"})) return;
  for (const Field& metric : spec["metrics"].items()) check_metric(metric);
  check_scaling_rules(spec["behavior"].since(18)["scaleUp"]);
  check_scaling_rules(spec["behavior"].since(18)["scaleDown"]);
}

}  // namespace risk::validation
