#include "analyzer/check/rule.h"

namespace risk::rules::behavior::automatic_rollback_fails {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  std::set<Id> told;
  for (const auto& [id, is_refused] : upgrade.inputs().rollback_faults) {
    if (!told.insert(id).second) continue;
    findings.push_back(
        {.subject = id,
         .message =
             is_refused
                 ? tell("If the upgrade fails, the automatic rollback of {} is refused", id)
                 : tell("If the upgrade fails, the automatic rollback harms the data of {}", id),
         .impact = is_refused
                       ? Text("The release is left failed, and half rolled back")
                       : "It starts without a word, on data that the new version has written"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/automatic-rollback-fails",
    .severity = Severity::warning,
    .evidence = Evidence::run,
    .summary =
        "With --atomic or --rollback-on-failure, a failed upgrade is rolled back, and that "
        "rollback would be refused or harm data.",
    .fix = "Run this upgrade with --wait in place of that flag, and go back by hand if it fails.",
    .many = "If the upgrade fails, the automatic rollback goes wrong for {} objects",
    .check = check};

}  // namespace risk::rules::behavior::automatic_rollback_fails
