#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/model/pods/scaling.h"

namespace risk::rules::availability::replicas_reset {
namespace {

/// How many pods run now. Without a snapshot, an autoscaler's floor is the best evidence.
std::int64_t running_pods(const Upgrade& upgrade, const Workload& before) {
  return (before.object.live.exists() ? stated_pods(before)
                                      : settled_pods(upgrade.before(), before))
      .value_or(0);
}

std::optional<Finding> judge(const Upgrade& upgrade, const WorkloadChange& change) {
  const Node& was_stated = change.before.object.declared["spec"]["replicas"];
  const Node& stated = change.after.object.declared["spec"]["replicas"];
  const std::optional<std::int64_t> to = stated_pods(change.after);
  const std::int64_t from = running_pods(upgrade, change.before);
  const ApplyMethod method = upgrade.method_for(change.after.id());
  const bool is_never_stated = !stated.exists() && !was_stated.exists();
  if (!to || *to >= from ||
      (is_never_stated && (method != ApplyMethod::replace || change.renamed())))
    return std::nullopt;
  if (from != stated_pods(change.before) && !change.before.object.live.exists()) {
    // The count is the autoscaler's then, and only a client-side patch takes it back.
    const bool is_forced = method == ApplyMethod::replace && upgrade.engine().stores_release();
    const bool untouched =
        change.before.object.declared == change.after.object.declared && !is_forced;
    if (untouched || (method == ApplyMethod::server && !stated.exists())) return std::nullopt;
  }
  const Autoscaler* autoscaler = autoscaler_of(upgrade.after(), change.after.id());
  const bool is_meant = stated.exists() && stated != was_stated && autoscaler == nullptr;
  if (is_meant || (stated.exists() && was_stated.integer_or(0) == from)) return std::nullopt;
  Finding finding{.subject = change.after.id(),
                  .at = stated.exists() ? stated : was_stated,
                  .message = tell("{} falls from {} pods to {}, because the chart {} replicas",
                                  change.after.id(), from, *to,
                                  stated.exists() ? Text("states") : "no longer states"),
                  .impact = tell("The rest carry the whole load until {} scales it up",
                                 autoscaler ? as_text(autoscaler->object->id) : "someone")};
  if (is_never_stated) {
    finding.message = tell("{} falls from {} pods to {}, because {} replaces it whole",
                           change.after.id(), from, *to, upgrade.engine());
    finding.fix = "Apply this object, rather than replace it.";
  }
  if (autoscaler != nullptr) finding.related = {autoscaler->object->id};
  if (stated.exists()) {
    finding.fix = autoscaler
                      ? Text(
                            "Leave replicas out of the chart while an autoscaler is on. That "
                            "resets the count once, so do it at low load.")
                      : "Put the live count in the values.";
  }
  return finding;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  // Server-side apply refuses to take the count from whoever set it.
  std::set<Id> refused;
  for (const Write& write : upgrade.writes()) {
    if (!write.applied.failures.empty()) refused.insert(write.object.id);
  }
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (refused.contains(change.after.id())) continue;
    if (std::optional<Finding> finding = judge(upgrade, change))
      findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/replicas-reset",
    .severity = Severity::warning,
    .evidence = Evidence::apply_method,
    .summary =
        "The upgrade resets the number of pods, because the chart drops replicas or states fewer "
        "than run now.",
    .fix = "Keep the field, or upgrade when one pod can carry the load until it is scaled up.",
    .check = check};

}  // namespace risk::rules::availability::replicas_reset
