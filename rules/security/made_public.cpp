#include "analyzer/check/rule.h"
#include "analyzer/kube/api/exposure.h"

namespace risk::rules::security::made_public {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Knowledge& knowledge = upgrade.setting().extensions.knowledge;
  for (const Change& change : upgrade.changes()) {
    const Id& id = change.after.id;
    const bool balancer =
        id.is("", "Service") && is_load_balancer(change.before) && is_load_balancer(change.after);
    if (!balancer && !id.is(groups::networking, "Ingress")) continue;
    const Restriction before = restriction_of(change.before, knowledge);
    const Restriction after = restriction_of(change.after, knowledge);
    if (before.name.empty() || after.is_internal || (!before.is_internal && !after.name.empty()))
      continue;
    findings.push_back(
        {.subject = id,
         .at = before.at,
         .message = tell("{} is no longer kept private by {}", id, as_name(before.name)),
         .impact = before.is_internal ? Text("The provider gives it a public address in place of "
                                             "the one that its clients use")
                                      : "Anyone who can reach its address may connect"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "security/made-public",
    .severity = Severity::warning,
    .summary =
        "A load balancer or Ingress loses the annotation or source ranges that kept it private.",
    .fix = "Restore the setting. If the chart dropped it, look for a renamed values key.",
    .many = "{} Services and Ingresses become public",
    .check = check};

}  // namespace risk::rules::security::made_public
