#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_rule_resources(const Field& resources) {
  const Node& all = resources.required().node();
  resources.reject_if(all.has_item("*/*") && all.size() > 1, "cannot hold anything beside '*/*'");
  // The server compares each entry only with those before it.
  std::vector<Node> earlier;
  for (const Field& resource : resources.items()) {
    const std::vector<std::string_view> parts = split(resource.required().text(), '/');
    const Node seen = Node::list(earlier);
    resource.must(parts.size() != 2 || (!seen.has_item(say("{}/*", parts[0])) &&
                                        !seen.has_item(say("*/{}", parts[1]))),
                  "not repeat what a wildcard covers");
    earlier.push_back(resource.node());
  }
  // Of the entries without a subresource, it remembers only whether the last is a wildcard.
  std::string_view last_plain;
  for (const Node& resource : all.items()) {
    if (!contains(resource.text(), "/")) last_plain = resource.text();
  }
  resources.reject_if(all.has_item("*") && last_plain != "*", "cannot name a resource beside '*'");
}

void check_rules(const Field& rules) {
  for (const Field& rule : rules.items()) {
    check_lone_wildcard(rule["apiGroups"]);
    check_lone_wildcard(rule["apiVersions"]);
    for (const Field& version : rule["apiVersions"].items()) version.required();
    check_lone_wildcard(rule["operations"]);
    rule["operations"].each_one_of({"CREATE", "UPDATE", "DELETE", "CONNECT", "*"});
    check_rule_resources(rule["resources"]);
    rule["scope"].not_empty().one_of({"Cluster", "Namespaced", "*"});
    rule["resourceNames"].unique().each_is(path_segment);
  }
}

void check_service_path(const Field& path) {
  std::string_view text = path.text();
  if (text.empty() || text == "/") return;
  path.must(text.starts_with('/'), "start with /");
  text.remove_prefix(1);
  if (text.ends_with('/')) text.remove_suffix(1);
  for (const std::string_view part : split(text, '/')) {
    path.must(dns_subdomain.accepts(part), "have parts of lower-case letters, digits, '-' and '.'");
  }
}

void check_service_reference(const Field& service) {
  service.required({"name", "namespace"})["port"].within(1, largest_port);
}

void check_client(const Field& client) {
  client.required().exactly_one_of({"url", "service"});
  check_service_reference(client["service"]);
  check_service_path(client["service"]["path"]);
  const Field url = client["url"];
  if (!url.node().is_string()) return;
  constexpr std::string_view scheme = "https://";
  const std::string text = lower(url.text());
  if (!text.starts_with(scheme)) {
    url.reject_if(true, "must start with https://");
    return;
  }
  const std::string host =
      text.substr(scheme.size(), text.find('/', scheme.size()) - scheme.size());
  const std::size_t extra = text.find_first_of("?#");
  url.reject_if(host.empty() || contains(host, "@") || extra < text.size() - 1,
                "must have a host, and no user, query or fragment");
}

void check_matching(const Field& match) {
  match["matchPolicy"].not_empty().one_of({"Exact", "Equivalent"});
  check_label_selector(match["namespaceSelector"]);
  check_label_selector(match["objectSelector"]);
  check_rules(match["resourceRules"]);
  check_rules(match["excludeResourceRules"]);
}

void check_expression(const Field& expression) {
  expression.reject_if(trim(expression.text()).empty(), "is required");
}

void check_conditions(const Field& conditions) {
  for (const Field& condition : conditions.at_most_items(64).unique({"name"}).items()) {
    condition["name"].required().is(qualified_name);
    check_expression(condition["expression"]);
  }
}

void check_webhook(const Field& webhook) {
  const Field name = webhook["name"];
  name.required().is(dns_subdomain);
  name.must(split(name.text(), '.').size() >= 3, "have at least three parts, as in a.example.com");
  check_client(webhook["clientConfig"]);
  check_rules(webhook["rules"]);
  check_matching(webhook);
  check_conditions(webhook["matchConditions"].since(28));
  webhook["failurePolicy"].not_empty().one_of({"Fail", "Ignore"});
  webhook["reinvocationPolicy"].not_empty().one_of({"Never", "IfNeeded"});
  webhook["sideEffects"].required().one_of({"None", "NoneOnDryRun"});
  webhook["timeoutSeconds"].within(1, 30);
  const Field versions = webhook["admissionReviewVersions"];
  versions.required().unique().each_is(service_name);
  versions.reject_if(!versions.node().has_item("v1") && !versions.node().has_item("v1beta1"),
                     "must hold v1 or v1beta1");
}

}  // namespace

void check_webhooks(const Field& object) {
  for (const Field& webhook : object["webhooks"].unique({"name"}).items()) check_webhook(webhook);
}

void check_admission_policy(const Field& object) {
  const Field spec = object["spec"];
  spec["failurePolicy"].not_empty().one_of({"Fail", "Ignore"});
  spec["paramKind"].required({"apiVersion", "kind"});
  check_matching(spec["matchConstraints"].required().required({"resourceRules"}));
  check_conditions(spec["matchConditions"]);
  spec.reject_if(!spec["validations"].is_set() && !spec["auditAnnotations"].is_set(),
                 "needs validations or auditAnnotations");
  for (const Field& validation : spec["validations"].items()) {
    check_expression(validation["expression"]);
    validation["reason"].not_empty().one_of(
        {"Unauthorized", "Forbidden", "Invalid", "RequestEntityTooLarge"});
  }
  for (const Field& variable : spec["variables"].items()) {
    const Field name = variable["name"];
    name.required().must(is_word(name.text(), "_"), "be letters, digits and '_'");
    check_expression(variable["expression"]);
  }
  for (const Field& annotation : spec["auditAnnotations"].unique({"key"}).items()) {
    annotation["key"].required().is(label_value);
    check_expression(annotation["valueExpression"]);
  }
}

void check_admission_policy_binding(const Field& object) {
  const Field spec = object["spec"];
  spec["policyName"].required().is(dns_subdomain);
  check_matching(spec["matchResources"]);
  const Field actions = spec["validationActions"];
  actions.required().unique().each_one_of({"Deny", "Warn", "Audit"});
  actions.reject_if(actions.node().has_item("Deny") && actions.node().has_item("Warn"),
                    "cannot hold both Deny and Warn");
  const Field parameters = spec["paramRef"];
  parameters.exactly_one_of({"name", "selector"}).required({"parameterNotFoundAction"});
  parameters["name"].is(path_segment);
  parameters["parameterNotFoundAction"].one_of({"Allow", "Deny"});
  check_label_selector(parameters["selector"]);
}

void check_api_service(const Field& object) {
  const Field spec = object["spec"];
  const Field name = object["metadata"]["name"];
  const std::string expected = say("{}.{}", spec["version"].text(), spec["group"].text());
  name.must(name.text() == expected, say("be spec.version and spec.group, {}", expected));
  const Field prefix = object["metadata"]["generateName"];
  prefix.must(!prefix.is_set() || prefix.text() == expected, "be left out");
  spec["group"].is(dns_subdomain);
  spec["version"].required().is(service_name);
  spec["groupPriorityMinimum"].required().within(1, 20000);
  spec["versionPriority"].required().within(1, 1000);
  check_service_reference(spec["service"]);
  const Field insecure = spec["insecureSkipTLSVerify"];
  if (!spec["service"].exists()) {
    spec["caBundle"].forbidden("without a service");
    insecure.reject_if(insecure.is_true(), "cannot be true without a service");
  }
  insecure.reject_if(insecure.is_true() && spec["caBundle"].is_set(),
                     "cannot be true together with a caBundle");
}

}  // namespace risk::validation
