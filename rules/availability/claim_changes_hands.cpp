#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/model/pods/data_fate.h"

namespace risk::rules::availability::claim_changes_hands {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Succession& pair : upgrade.derived<Successions>().all) {
    if (pair.after == nullptr || !upgrade.deletes(pair.before.id()) || !pair.after->keeps_running())
      continue;
    if (pair.before.object.is_remnant || pair.before.replicas() == 0 || pair.after->replicas() == 0)
      continue;
    const std::vector<Mount> mounts = claim_mounts(pair.before);
    const auto passed = std::ranges::find_if(mounts, [&](const Mount& mount) {
      return still_mounts(*pair.after, mount) && !claim_is_deleted(upgrade, pair.before, mount);
    });
    if (passed == mounts.end()) continue;
    const Id& was = pair.before.id();
    const Id& now = pair.after->id();
    findings.push_back(
        {.subject = now,
         .severity = was.kind == now.kind ? Severity::note : Severity::warning,
         .message =
             tell("{} replaces {} on claim {}", now, was, as_name(passed->claims.front().name)),
         .impact = tell("{} starts the new pod before it deletes the old one: both write the same "
                        "files, or the new one waits for the volume",
                        upgrade.engine()),
         .related = {was, passed->claims.front()},
         .remedies = {was.kind == "DaemonSet" ? deletion_of(was, ", and with it its pods")
                                              : Remedy{tell("Stop the pods of {}", was),
                                                       {{ClusterEdit::Action::stop, was}}}},
         .cause = was});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "availability/claim-changes-hands",
                       .severity = Severity::warning,
                       .summary =
                           "A workload is replaced by one of another kind or name on the same "
                           "claim, and both run at once.",
                       .fix = "Stop the old pods before the upgrade.",
                       .check = check};

}  // namespace risk::rules::availability::claim_changes_hands
