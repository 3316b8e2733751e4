#include "analyzer/check/replacement.h"
#include "analyzer/check/rule.h"

namespace risk::rules::apply::leftover_in_the_way {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  if (setting.target.operation != Operation::rollback || helm_major(setting) != 3) return findings;
  for (const Write& write : upgrade.writes()) {
    if (write.current == nullptr || write.previous != nullptr) continue;
    Remedies remedies = safe_removal(*write.current, upgrade);
    findings.push_back(
        {.subject = write.object.id,
         .message =
             tell("{} exists but is not in the last revision, and Helm 3 cannot roll back onto it",
                  write.object.id),
         .impact = "The rollback fails, and may be half applied",
         .fix = remedies.empty() ? Text()
                                 : "Delete it just before the rollback, which creates it again.",
         .remedies = std::move(remedies)});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/leftover-in-the-way",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "A rollback brings back an object that a failed upgrade or a keep policy has left in the "
        "cluster, which Helm 3 refuses.",
    .fix = "Go back with `helm upgrade` and the old chart and values, which adopts the object.",
    .many = "{} objects are left from an earlier revision, and Helm 3 cannot roll back onto them",
    .check = check};

}  // namespace risk::rules::apply::leftover_in_the_way
