#include <algorithm>
#include <optional>
#include <vector>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/check/unasked.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/pods/storage.h"

namespace risk::rules::data::claim_obstructed {
namespace {

std::optional<Finding> judge(const ContainerChange& change, const Mount& now, const Mount& was) {
  if (was.claims.empty()) return std::nullopt;
  const Id& claim = was.claims.front();
  if (now.path != was.path) {
    if (!now.is_ephemeral() || reads_as("scratchFolder", *path_below(was.path, now.path)))
      return std::nullopt;
    return Finding{
        .message = tell("{} mounts an empty volume over {}, which is on claim {}", label_of(change),
                        as_name(now.path), as_name(claim.name)),
        .impact = "What the claim holds there is hidden, and new files go with each pod"};
  }
  // A sidecar or a new image may only need to read.
  if (!now.shares_claim_with(was) || !now.at["readOnly"].boolean_or(false) ||
      was.at["readOnly"].boolean_or(false) || !change.same_image() ||
      change.after != change.workload.after.spec()["containers"].item(0))
    return std::nullopt;
  return Finding{.message = tell("{} may no longer write to claim {} at {}", label_of(change),
                                 as_name(claim.name), as_name(now.path)),
                 .impact = "Its writes there fail"};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const ContainerChange& change : container_changes(upgrade)) {
    if (change.before["volumeMounts"] == change.after["volumeMounts"]) continue;
    const std::vector<Mount> earlier = mounts_of(change.workload.before, change.before);
    if (std::ranges::all_of(earlier, [](const Mount& mount) { return mount.claims.empty(); }))
      continue;
    const std::vector<Mount> later = mounts_of(change.workload.after, change.after);
    for (const Mount& now : later) {
      const Mount* was = mount_holding(earlier, now.path);
      // A claim that moves or goes has rules of its own.
      if (was == nullptr || std::ranges::none_of(later, [&](const Mount& kept) {
            return kept.path == was->path && kept.shares_claim_with(*was);
          }))
        continue;
      std::optional<Finding> finding = judge(change, now, *was);
      if (!finding) continue;
      finding->subject = change.id();
      finding->at = now.at;
      finding->key = change.name();
      finding->severity = warning_if_unasked(upgrade);
      findings.push_back(std::move(*finding));
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "data/claim-obstructed",
                       .severity = Severity::warning,
                       .summary =
                           "A claim stays mounted, but an empty volume now covers one of its "
                           "folders, or it becomes read-only.",
                       .fix =
                           "Take the new mount or its readOnly out, or first move the files to "
                           "where the new version wants them.",
                       .many = "{} workloads can no longer use all of a claim",
                       .check = check};

}  // namespace risk::rules::data::claim_obstructed
