#include "analyzer/check/rule.h"

namespace risk::rules::values::partly_ignored {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const NarrowedKey& narrowed : upgrade.inputs().values.narrowed) {
    findings.push_back(
        {.subject = values_subject(narrowed.key),
         .message = tell("You set {}, which no longer reaches {}", as_name(key_text(narrowed.key)),
                         listed(narrowed.objects)),
         .impact =
             "The chart's default applies there in place of your setting, and Helm does not warn",
         .values_keys = {key_text(narrowed.key)}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "values/partly-ignored",
    .severity = Severity::warning,
    .evidence = Evidence::run,
    .summary =
        "A values key still counts, but the new chart leaves its value out of an object that had "
        "it.",
    .fix = "Look in the new chart's values for a key of that component's own, and set it too.",
    .many = "{} keys that you set no longer reach all their objects",
    .check = check};

}  // namespace risk::rules::values::partly_ignored
