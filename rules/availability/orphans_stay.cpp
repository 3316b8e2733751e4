#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/pods/orphans.h"
#include "analyzer/model/pods/storage.h"

namespace risk::rules::availability::orphans_stay {
namespace {

/// A new DaemonSet starts at generation 1, and takes any pod with that number for up to date.
bool passes_for_new(const Object& orphan) {
  return orphan.effective["metadata"]["labels"][generation_label].text() == "1";
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Workload& remnant : upgrade.before().workloads()) {
    if (!remnant.object.is_remnant) continue;
    const Workload* heir = upgrade.after().workload(remnant.id());
    Finding finding{.subject = remnant.id()};
    Remedy removal{.text = tell("Delete the old pods of {}", remnant.id())};
    for (const Object* orphan : orphans_of(upgrade.before(), remnant)) {
      const bool is_adopted =
          heir != nullptr && selector_matches(heir->object.effective["spec"]["selector"],
                                              orphan->effective["metadata"]["labels"]);
      if (is_adopted && !(passes_for_new(*orphan) && heir->pod != remnant.pod)) continue;
      finding.related.push_back(orphan->id);
      removal.edits.push_back({ClusterEdit::Action::remove, orphan->id});
    }
    if (finding.related.empty()) continue;
    // A StatefulSet cannot start a pod while the old one holds the name, nor any pod a volume.
    const bool blocks = remnant.id().kind == "StatefulSet" || !claims_of(remnant).empty();
    if (!blocks) removal.phase = Remedy::Phase::after_upgrade;
    finding.message = tell("{} was deleted without {}, which the upgrade does not replace",
                           remnant.id(), listed(finding.related));
    finding.impact =
        blocks ? Text("The old version keeps running, and may keep the new one from starting")
               : "The old version keeps running";
    finding.remedies = {std::move(removal)};
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/orphans-stay",
    .severity = Severity::warning,
    .summary =
        "A workload was deleted with --cascade=orphan, and its successor does not take over and "
        "replace the pods that it left.",
    .fix = "Label what it left so that the new selector matches, or delete it.",
    .many = "{} workloads have left pods that the upgrade does not replace",
    .check = check};

}  // namespace risk::rules::availability::orphans_stay
