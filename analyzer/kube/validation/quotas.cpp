#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

bool is_object_count(std::string_view name) {
  return is_one_of(name, {"pods", "resourcequotas", "services", "replicationcontrollers", "secrets",
                          "persistentvolumeclaims", "configmaps", "services.nodeports",
                          "services.loadbalancers"});
}

bool is_compute(std::string_view name) {
  return is_one_of(
      name, {"cpu", "memory", "requests.cpu", "requests.memory", "limits.cpu", "limits.memory"});
}

bool is_quota_resource(std::string_view name) {
  if (!qualified_name.accepts(name)) return false;
  return contains(name, "/") || is_object_count(name) || is_compute(name) ||
         name.starts_with("hugepages-") || name.starts_with("requests.hugepages-") ||
         is_one_of(name, {"ephemeral-storage", "requests.ephemeral-storage",
                          "limits.ephemeral-storage", "requests.storage"});
}

void check_scope(const Field& scope, const Field& hard) {
  scope.required().one_of({"Terminating", "NotTerminating", "BestEffort", "NotBestEffort",
                           "PriorityClass", "CrossNamespacePodAffinity", "VolumeAttributesClass"});
  for (const Entry& entry : hard.node().entries()) {
    if (contains(entry.key, "/")) continue;
    const bool applies =
        scope.text() == "VolumeAttributesClass"
            ? is_one_of(entry.key, {"persistentvolumeclaims", "requests.storage"})
            : entry.key == "pods" || (scope.text() != "BestEffort" && is_compute(entry.key));
    scope.must(applies, say("be a scope that applies to {}", entry.key));
  }
}

void check_opposites(const Field& field, const Node& scopes) {
  for (const std::string_view scope : {"Terminating", "BestEffort"}) {
    field.reject_if(scopes.has_item(scope) && scopes.has_item(say("Not{}", scope)),
                    say("cannot hold both {} and Not{}", scope, scope));
  }
}

void check_scope_selector(const Field& expressions, const Field& hard) {
  std::vector<Node> scopes;
  for (const Field& expression : expressions.items()) {
    const Field scope = expression["scopeName"];
    check_scope(scope, hard);
    scopes.push_back(scope.node());
    const Field operation = expression["operator"];
    operation.required().one_of({"In", "NotIn", "Exists", "DoesNotExist"});
    operation.must(scope.text().ends_with("Class") || operation.text() == "Exists",
                   "be Exists for this scope");
    if (is_one_of(operation.text(), {"In", "NotIn"})) {
      expression["values"].required();
    } else {
      expression["values"].forbidden(say("with operator {}", operation.text()));
    }
  }
  check_opposites(expressions, Node::list(std::move(scopes)));
}

/// Each bound must not pass those that follow it.
void check_limit_order(const Field& limit) {
  const std::vector<std::string_view> order = {"min", "defaultRequest", "default", "max"};
  for (std::size_t low = 0; low < order.size(); ++low) {
    for (const Field& field : limit[order[low]].entries()) {
      const std::optional<Quantity> amount = parse_quantity(field.node());
      for (std::size_t high = low + 1; amount && high < order.size(); ++high) {
        const std::optional<Quantity> bound =
            parse_quantity(limit.node()[order[high]][field.key()]);
        if (bound && *amount > *bound) {
          field.must(false, say("be at most {}, {}", order[high], *bound));
        }
      }
    }
  }
}

void check_limit(const Field& limit) {
  const Field type = limit["type"];
  type.required().is(qualified_name);
  if (!contains(type.text(), "/")) type.one_of({"Pod", "Container", "PersistentVolumeClaim"});
  if (type.text() == "Pod") {
    for (const std::string_view key : {"default", "defaultRequest"}) {
      limit[key].reject_if(limit[key].node().size() > 0, "is not allowed for type Pod");
    }
  }
  limit.reject_if(type.text() == "PersistentVolumeClaim" && !limit["min"]["storage"].exists() &&
                      !limit["max"]["storage"].exists(),
                  "needs min.storage or max.storage");
  const bool for_pods = is_one_of(type.text(), {"Pod", "Container"});
  for (const Field& bounds : limit.entries()) {
    for (const Field& bound : bounds.entries()) {
      bound.reject_if(for_pods ? !is_container_resource(bound.key())
                               : bound.key() != "storage" && !is_quota_resource(bound.key()),
                      "is not a resource that this type can limit");
    }
  }
  for (const Field& ratio : limit["maxLimitRequestRatio"].entries()) {
    ratio.must(parse_quantity(ratio.node()).value_or(Quantity{1}).whole >= 1, "be at least 1");
    const auto amount = [&](std::string_view key) {
      return parse_quantity(limit.node()[key][ratio.key()]).value_or(Quantity()).value();
    };
    ratio.must(amount("min") <= 0 || amount("max") <= 0 ||
                   amount("maxLimitRequestRatio") <= amount("max") / amount("min") * (1 + 1e-9),
               "be at most max divided by min");
  }
  check_limit_order(limit);
}

}  // namespace

void check_resource_quota(const Field& object) {
  const Field spec = object["spec"];
  const Field hard = spec["hard"];
  for (const Field& field : hard.entries()) {
    field.key_is({is_quota_resource, "a resource that a quota can limit, such as requests.cpu"});
    const std::optional<Quantity> amount = field.amount();
    const bool counted = is_object_count(field.key()) || is_extended_resource(field.key());
    field.must(!counted || !amount || amount->nanos == 0, "be a whole number");
  }
  for (const Field& scope : spec["scopes"].items()) check_scope(scope, hard);
  check_opposites(spec["scopes"], spec["scopes"].node());
  check_scope_selector(spec["scopeSelector"]["matchExpressions"], hard);
}

void check_limit_range(const Field& object) {
  for (const Field& limit : object["spec"]["limits"].unique({"type"}).items()) check_limit(limit);
}

}  // namespace risk::validation
