#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_flow_subject(const Field& subject) {
  const std::string_view kind =
      subject["kind"].required().one_of({"ServiceAccount", "User", "Group"}).text();
  subject.at_most_one_of({"serviceAccount", "user", "group"});
  if (is_one_of(kind, {"User", "Group"})) subject[lower(kind)]["name"].required();
  if (kind != "ServiceAccount") return;
  const Field account = subject["serviceAccount"];
  account["namespace"].required().is(dns_label);
  if (account["name"].text() != "*") account["name"].required().is(dns_subdomain);
}

void check_verbs(const Field& verbs) {
  check_lone_wildcard(verbs);
  verbs.each_one_of({"get", "list", "create", "update", "delete", "deletecollection", "patch",
                     "watch", "proxy", "*"});
}

void check_flow_rule(const Field& rule) {
  for (const Field& subject : rule["subjects"].required().items()) check_flow_subject(subject);
  rule.reject_if(!rule["resourceRules"].is_set() && !rule["nonResourceRules"].is_set(),
                 "needs resourceRules or nonResourceRules");
  for (const Field& match : rule["resourceRules"].items()) {
    check_verbs(match["verbs"]);
    check_lone_wildcard(match["apiGroups"]);
    check_lone_wildcard(match["resources"]);
    const Field namespaces = match["namespaces"];
    if (!match["clusterScope"].is_true() || namespaces.is_set()) check_lone_wildcard(namespaces);
    if (!namespaces.node().has_item("*")) namespaces.each_is(dns_label);
  }
  for (const Field& match : rule["nonResourceRules"].items()) {
    check_verbs(match["verbs"]);
    check_lone_wildcard(match["nonResourceURLs"]);
    for (const Field& url : match["nonResourceURLs"].items()) {
      url.must(url.text() == "*" || url.text().starts_with('/'), "be * or start with /");
    }
  }
}

void check_limited(const Field& limited) {
  limited["nominalConcurrencyShares"].at_least(limited.before(30) ? 1 : 0);
  limited["lendablePercent"].within(0, 100);
  limited["borrowingLimitPercent"].at_least(0);
  const Field type = limited["limitResponse"]["type"];
  const Field queuing = limited["limitResponse"]["queuing"];
  if (type.required().one_of({"Queue", "Reject"}).text() == "Reject") {
    queuing.forbidden("with type Reject");
    return;
  }
  const std::int64_t queues = queuing.required()["queues"].at_least(0).integer().value_or(0);
  queuing["queueLengthLimit"].at_least(0);
  queuing["handSize"].within(0, queues > 0 ? queues : 64);
}

}  // namespace

void check_flow_schema(const Field& object) {
  const Field spec = object["spec"];
  spec["matchingPrecedence"].within(object["metadata"]["name"].text() == "exempt" ? 1 : 2, 10000);
  spec["priorityLevelConfiguration"]["name"].required().is(dns_subdomain);
  spec["distinguisherMethod"].required({"type"})["type"].one_of({"ByUser", "ByNamespace"});
  for (const Field& rule : spec["rules"].items()) check_flow_rule(rule);
}

void check_priority_level(const Field& object) {
  if (object["metadata"]["name"].text() == "exempt") return;
  const Field spec = object["spec"];
  spec["type"].required().one_of({"Limited"});
  spec["exempt"].forbidden("with type Limited");
  if (spec["limited"].required().exists()) check_limited(spec["limited"]);
}

}  // namespace risk::validation
