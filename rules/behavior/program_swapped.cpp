#include <algorithm>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/check/unasked.h"
#include "analyzer/kube/fields/arguments.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/pods/programs.h"

namespace risk::rules::behavior::program_swapped {
namespace {

/// A name that only gains or loses a part, as in "app-distroless", is a variant of one program.
bool is_other_program(std::string_view before, std::string_view after) {
  return !contains(before, after) && !contains(after, before);
}

Texts kept_flags(const ContainerChange& change) {
  std::set<std::string> earlier;
  for (const Argument& flag : container_arguments(change.before)) earlier.insert(flag.spelled);
  Texts kept;
  for (const Argument& flag : container_arguments(change.after)) {
    if (!flag.name.empty() && earlier.erase(flag.spelled) > 0)
      kept.push_back(as_value(flag.spelled));
  }
  return kept;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const ContainerChange& change : container_changes(upgrade)) {
    const Image before = parse_image(change.before["image"].text());
    const Image after = parse_image(change.after["image"].text());
    // A command that stays names the program, whichever image it comes from.
    const Node& command = change.after["command"].item(0);
    if (!is_other_program(before.name(), after.name()) ||
        (command.exists() && command == change.before["command"].item(0)))
      continue;
    const Texts kept = kept_flags(change);
    if (kept.empty()) continue;
    // A fork takes the flags of the program that it replaces.
    const Program* program = program_of(upgrade.setting(), change.after);
    const bool is_fork =
        program != nullptr && std::ranges::any_of(program->steps, [&](const StepRow& row) {
          return is_any_image(row.replaces, before.repository);
        });
    if (is_fork) continue;
    findings.push_back(
        {.subject = change.id(),
         .at = change.after["image"],
         .key = change.name(),
         .severity = warning_if_unasked(upgrade),
         .message = tell("{} runs {} in place of {}, and still passes it {}", label_of(change),
                         as_name(after.name()), as_name(before.name()), listed(kept, 6)),
         .impact = "Most programs exit on a flag that they do not know"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/program-swapped",
    .severity = Severity::warning,
    .summary = "A container runs another program with flags that were written for the old one.",
    .fix = "Check each flag that your values add against the new program.",
    .many = "{} workloads pass old flags to another program",
    .check = check};

}  // namespace risk::rules::behavior::program_swapped
