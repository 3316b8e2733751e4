
#include "analyzer/check/rule.h"

namespace risk::rules::apply::field_conflict {
namespace {

/// Other text may be a credential that someone set by hand.
bool is_safe_to_show(const MergeFailure& failure) {
  return failure.live.is_number() || failure.live.is_boolean() || failure.path.ends_with(".image");
}

Finding conflict(const Id& id, const MergeFailure& failure) {
  const Text message =
      is_safe_to_show(failure)
          ? tell("{} sets {} to {}, but {} has set it to {}", id, as_name(failure.path), failure.at,
                 as_name(failure.detail), failure.live)
          : tell("{} sets {}, but {} has set it to something else", id, as_name(failure.path),
                 as_name(failure.detail));
  return {.subject = id,
          .at = failure.at,
          .key = failure.path,
          .message = message,
          .impact = "Server-side apply fails with a conflict",
          .cause = id};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  if (setting.method != ApplyMethod::server || setting.target.forces_conflicts) return findings;
  bool owners_unknown = false;
  for (const Write& write : upgrade.writes()) {
    // Whoever applies crds/ overrules other managers.
    if (write.object.lifecycle == Lifecycle::crds) continue;
    const Node live = write.current != nullptr ? write.current->live : Node();
    owners_unknown |= live.exists() && !live["metadata"]["managedFields"].exists();
    for (const MergeFailure& failure : write.applied.failures) {
      if (failure.cause != MergeFailure::Cause::conflict) continue;
      findings.push_back(conflict(write.object.id, failure));
      if (!setting.target.may_force_conflicts) continue;
      findings.back().proven = false;
      findings.back().impact += ", unless the real upgrade has --force-conflicts";
    }
  }
  if (owners_unknown) {
    findings.push_back(unchecked(
        "Field conflicts: the snapshot has no managedFields (kubectl get --show-managed-fields)."));
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "apply/field-conflict",
                       .severity = Severity::error,
                       .concern = Concern::rejection,
                       .evidence = Evidence::apply_method,
                       .summary =
                           "The chart sets a field that another manager has set to something else, "
                           "which server-side apply refuses.",
                       .fix =
                           "Put the live value in the chart, drop the field from it, or overwrite "
                           "the live value with --force-conflicts.",
                       .many = "{} objects have fields that another manager owns",
                       .check = check};
}  // namespace risk::rules::apply::field_conflict
