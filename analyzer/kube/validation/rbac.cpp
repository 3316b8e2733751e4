#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

bool is_namespaced(const Field& field) { return !field.review().id.kind.starts_with("Cluster"); }

void check_policy_rule(const Field& rule) {
  rule["verbs"].required();
  const Field urls = rule["nonResourceURLs"];
  if (!urls.is_set()) {
    rule["apiGroups"].required();
    rule["resources"].required();
    return;
  }
  if (is_namespaced(rule)) urls.forbidden("in a Role");
  for (const std::string_view key : {"apiGroups", "resources", "resourceNames"}) {
    rule[key].forbidden("together with nonResourceURLs");
  }
}

void check_subject(const Field& subject) {
  const Field kind = subject["kind"];
  kind.required().one_of({"ServiceAccount", "User", "Group"});
  subject["name"].required();
  if (kind.text() != "ServiceAccount") {
    subject["apiGroup"].one_of({groups::rbac});
    return;
  }
  subject["name"].is(dns_subdomain);
  subject["apiGroup"].forbidden("for a ServiceAccount");
  if (!is_namespaced(subject)) subject["namespace"].required();
}

}  // namespace

void check_role(const Field& object) {
  for (const Field& rule : object["rules"].items()) check_policy_rule(rule);
  if (is_namespaced(object)) return;
  const Field aggregation = object["aggregationRule"];
  aggregation.required({"clusterRoleSelectors"});
  for (const Field& selector : aggregation["clusterRoleSelectors"].items()) {
    check_label_selector(selector);
  }
}

void check_binding(const Field& object) {
  const Field role = object["roleRef"];
  role["apiGroup"].one_of({groups::rbac});
  role["name"].required().is(path_segment);
  const Field kind = role["kind"];
  kind.required().one_of({"Role", "ClusterRole"});
  kind.must(is_namespaced(object) || kind.text() != "Role", "be ClusterRole");
  for (const Field& subject : object["subjects"].items()) check_subject(subject);
}

}  // namespace risk::validation
