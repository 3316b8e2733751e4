#include "analyzer/check/phrases.h"
#include "analyzer/check/policy_harm.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/policies/denials.h"

namespace risk::rules::availability::policy_refuses_pods {
namespace {

Findings check(const Upgrade& upgrade) {
  const DeniedPods& denied = upgrade.derived<DeniedPods>();
  Findings findings = unchecked_policies(denied.open, "the new pods");
  for (const auto& [pods, kind, denial] : denied.all) {
    findings.push_back(
        {.subject = denial.subject,
         .at = pods.after.pod,
         .key = denial.policy.name,
         .proven = denial.doubt == Denial::Doubt::none,
         .message = tell("{} denies the {} of {}: {}", denial.policy,
                         kind == "Pod" ? Text("pods") : tell("next {}", as_name(kind)),
                         denial.subject, as_foreign(denial.message)),
         .impact = if_refused(pods) + reservation_about(denial),
         .related = {denial.policy},
         .superseded_by = {denial.subject}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/policy-refuses-pods",
    .severity = Severity::error,
    .summary = "A ValidatingAdmissionPolicy lets a workload through, but denies its new pods.",
    .fix = "Make the pod template meet the policy, or have the policy's owner exempt it first.",
    .many = "Admission policies deny the pods of {} workloads",
    .check = check};
}  // namespace risk::rules::availability::policy_refuses_pods
