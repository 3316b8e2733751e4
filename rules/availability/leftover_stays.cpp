#include "analyzer/check/keeping.h"
#include "analyzer/check/replacement.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/revisions.h"

namespace risk::rules::availability::leftover_stays {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const auto& [revision, object] : leftovers_of_revisions(upgrade)) {
    if (is_kept(upgrade, *object)) continue;
    Remedies remedies = final_removal(*object, upgrade);
    for (Remedy& remedy : remedies) remedy.phase = Remedy::Phase::after_upgrade;
    findings.push_back(
        {.subject = object->id,
         .message = tell("{} is left from revision {}, and Helm has lost track of it", object->id,
                         revision),
         .impact = "No upgrade, rollback or uninstall will update or delete it",
         .remedies = std::move(remedies)});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/leftover-stays",
    .severity = Severity::warning,
    .summary =
        "A failed upgrade or rollback has left an object in the cluster that neither the old nor "
        "the new manifest has.",
    .fix = "Delete it after the upgrade, once you know that nothing needs it or its data.",
    .many = "{} objects are left from other revisions, and Helm has lost track of them",
    .check = check};

}  // namespace risk::rules::availability::leftover_stays
