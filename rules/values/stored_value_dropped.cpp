#include "analyzer/check/rule.h"

namespace risk::rules::values::stored_value_dropped {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const LostValue& lost : upgrade.inputs().values.dropped) {
    findings.push_back(
        {.subject = values_subject(lost.key),
         .message = tell("This command drops the stored value {}", as_name(lost)),
         .impact = "The chart's default takes its place, since any -f or --set makes Helm forget "
                   "all stored values",
         .fix = upgrade.inputs().target.follows_others
                    ? Text("If it is still needed, put it in the release's values.")
                    : Text(),
         .values_keys = {key_text(lost.key)}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "values/stored-value-dropped",
    .severity = Severity::warning,
    .evidence = Evidence::run,
    .summary = "A value that is stored in the release is lost, because the command gives others.",
    .fix =
        "Add --reset-then-reuse-values or pass the value again. If it is meant to go, say so "
        "with --reset-values.",
    .many = "This command drops {} stored values",
    .check = check};

}  // namespace risk::rules::values::stored_value_dropped
