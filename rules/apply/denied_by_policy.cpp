#include "analyzer/check/policy_harm.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/policies/compiled_policy.h"
#include "analyzer/model/policies/denials.h"
#include "analyzer/model/policies/policy_engines.h"

namespace risk::rules::apply::denied_by_policy {
namespace {

constexpr int first_minor_with_policies = 30;

Finding report(const Upgrade& upgrade, const Denial& denial) {
  const bool deletes = denial.operation == "DELETE";
  Finding finding{
      .subject = denial.subject,
      .key = denial.policy.name,
      .proven = denial.doubt == Denial::Doubt::none,
      .message = tell("{} denies {}{}: {}", denial.policy, deletes ? Text("the deletion of ") : "",
                      denial.subject, as_foreign(denial.message)),
      .impact = "The API server refuses it, and the upgrade fails" + reservation_about(denial),
      .related = {denial.policy},
      .cause = denial.subject};
  if (denial.is_unchanged)
    finding.impact += tell(". The object does not change, but {} sends it again", upgrade.engine());
  if (deletes && upgrade.engine().stores_release() && helm_major(upgrade.setting()) == 3) {
    finding.severity = Severity::note;
    finding.impact = "Helm 3 only logs this, and the object stays behind";
  }
  return finding;
}

Finding foretell(const Denial& denial) {
  return {.subject = denial.subject,
          .key = denial.policy.name,
          .severity = Severity::note,
          .message = tell("{}, as this upgrade leaves it, denies {}: {}", denial.policy,
                          denial.subject, as_foreign(denial.message)),
          .impact = "This upgrade writes the object first, but a later update of it is refused",
          .related = {denial.policy},
          .cause = denial.policy};
}

Findings check(const Upgrade& upgrade) {
  const DeniedRequests& denied = upgrade.derived<DeniedRequests>();
  Findings findings = unchecked_policies(denied.open, "the upgrade");
  for (const Denial& denial : denied.now) findings.push_back(report(upgrade, denial));
  for (const Denial& denial : denied.later) findings.push_back(foretell(denial));

  if (upgrade.inputs().has_server_dry_run) return findings;
  if (const std::vector<Id> foreign = foreign_policies_met(upgrade); !foreign.empty()) {
    findings.push_back(
        unchecked(tell("What these admission policies decide, which `upgrade --server-dry-run` "
                       "asks the cluster: {}.",
                       listed(foreign, 6))));
  }
  const Setting& setting = upgrade.setting();
  if (setting.snapshot.given && !setting.version.before(first_minor_with_policies) &&
      !setting.snapshot.covers(groups::admission, policy_binding_kind, ""))
    findings.push_back(unchecked("Admission policies, which the snapshot does not cover."));
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/denied-by-policy",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary = "A ValidatingAdmissionPolicy denies an object that the upgrade writes or deletes.",
    .fix = "Make the object meet the policy, or have the policy's owner exempt it first.",
    .many = "Admission policies deny {} objects",
    .check = check};
}  // namespace risk::rules::apply::denied_by_policy
