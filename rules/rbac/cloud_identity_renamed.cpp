#include "analyzer/check/rule.h"
#include "analyzer/kube/api/known_metadata.h"

namespace risk::rules::rbac::cloud_identity_renamed {
namespace {

/// What the knowledge describes on a ServiceAccount ties it to an identity outside the cluster.
Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const WorkloadChange& change : upgrade.workloads()) {
    const Object* former = upgrade.before().find(change.before.account());
    const Object* account = upgrade.after().find(change.after.account());
    if (former == nullptr || account == nullptr || former->id == account->id) continue;
    for (const KnownMetadata& known :
         known_metadata(*account, upgrade.setting().extensions.knowledge)) {
      if (annotation_of(former->effective, known.key) != known.value.text()) continue;
      findings.push_back(
          {.subject = change.after.id(),
           .at = change.after.spec()["serviceAccountName"],
           .message = tell("{} moves from {} to {}, with the same {}", change.after.id(),
                           former->id, account->id, as_name(known.key)),
           .impact = "A cloud identity trusts accounts by namespace and name, so it may refuse the "
                     "new one",
           .cause = account->id});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "rbac/cloud-identity-renamed",
    .severity = Severity::warning,
    .summary =
        "Pods move to a ServiceAccount of another name, which asks for the same cloud identity.",
    .fix = "Keep the account's name, or let the identity trust the new one before the upgrade.",
    .many = "{} workloads ask for their cloud identity under a new name",
    .check = check};

}  // namespace risk::rules::rbac::cloud_identity_renamed
