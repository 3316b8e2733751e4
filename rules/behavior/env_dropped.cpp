#include <algorithm>
#include <optional>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/model/pods/program_flags.h"

namespace risk::rules::behavior::env_dropped {
namespace {

/// The variables that a container's fields expand with `$(NAME)`.
std::set<std::string> expanded_in(std::string_view container) {
  std::set<std::string> names;
  for (std::size_t at = container.find("$("); at != std::string_view::npos;
       at = container.find("$(", at + 2)) {
    const std::size_t end = container.find_first_of("$)", at + 2);
    if (end != std::string_view::npos && container[end] == ')')
      names.emplace(container.substr(at + 2, end - at - 2));
  }
  return names;
}

/// The other ways in which a setting may reach the program: as a file, a flag or under a new name.
class Successors {
 public:
  Successors(const Environment& before, const Environment& after, const ContainerChange& change)
      : after_(after) {
    const std::string was = to_text(change.before);
    for (const Argument& flag : container_arguments(change.after)) {
      const std::string key = plain_name(flag.name);
      flags_.insert(key);
      if (key.size() > 3 && !contains(was, flag.spelled)) new_flags_.insert(key);
    }
    // A variable that only filled in a flag or another variable goes when that no longer needs it.
    unneeded_ = expanded_in(was);
    for (const std::string& name : expanded_in(to_text(change.after))) unneeded_.erase(name);
    for (const auto& [name, variable] : after.variables) {
      if (!before.variables.contains(name)) added_.emplace(plain_name(name), variable.value.hash());
    }
  }

  bool carry(const std::string& name, const Variable& variable) const {
    if (after_.variables.contains(name + "_FILE")) return true;
    if (name.ends_with("_FILE") && after_.variables.contains(name.substr(0, name.size() - 5)))
      return true;
    const std::string plain = plain_name(name);
    for (std::size_t start = 0; start < plain.size(); ++start) {
      if (new_flags_.contains(std::string_view(plain).substr(start))) return true;
    }
    return flags_.contains(plain) || unneeded_.contains(name) ||
           added_.contains({plain, variable.value.hash()});
  }

 private:
  const Environment& after_;
  std::set<std::string> flags_;  ///< Like the next, by their plain names.
  std::set<std::string, std::less<>> new_flags_;
  std::set<std::string> unneeded_;
  std::set<std::pair<std::string, std::uint64_t>> added_;  ///< Plain names, and values.
};

struct Loss {
  Texts names;
  Node at;
  bool may_have_moved = false;  ///< Into a source whose keys the inputs do not show.
};

Loss loss_of(const Upgrade& upgrade, const ContainerChange& change) {
  const Environment before =
      environment_of(upgrade.before(), change.workload.before, change.before);
  const Environment after = environment_of(upgrade.after(), change.workload.after, change.after);
  Loss loss;
  std::optional<Successors> successors;
  for (const auto& [name, variable] : before.variables) {
    const bool was_empty =
        variable.value.exists() ? variable.value.reveal().empty() : variable.may_be_unset;
    if (after.variables.contains(name) || was_empty || is_dry_run_name(name)) continue;
    // A source that is deleted but still named is a dangling reference, and reported as one.
    if (variable.source && upgrade.deletes(*variable.source) &&
        std::ranges::count(after.unseen, *variable.source) > 0)
      continue;
    if (!successors) successors.emplace(before, after, change);
    if (successors->carry(name, variable)) continue;
    if (loss.names.empty()) loss.at = variable.at;
    loss.names.push_back(as_name(name));
  }
  for (const Id& source : before.unseen) {
    if (std::ranges::count(after.unseen, source) > 0 || upgrade.after().find(source)) continue;
    loss.names.push_back(tell("all of {}", source));
  }
  loss.may_have_moved = std::ranges::any_of(after.unseen, [&](const Id& source) {
    return std::ranges::count(before.unseen, source) == 0;
  });
  return loss;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const ContainerChange& change : container_changes(upgrade)) {
    const Loss loss = loss_of(upgrade, change);
    if (loss.names.empty()) continue;
    const bool likely = change.same_image() && !loss.may_have_moved;
    findings.push_back(
        {.subject = change.id(),
         .at = loss.at.exists() ? loss.at : change.before["envFrom"],
         .key = change.name(),
         .severity = likely ? Severity::warning : Severity::note,
         .message =
             tell("{} loses {} from its environment", label_of(change), listed(loss.names, 4)),
         .impact = likely ? "The same program falls back to its defaults"
                   : loss.may_have_moved
                       ? Text("The defaults apply, unless its new envFrom source has the settings")
                       : "The new image decides what happens instead"});
    if (!change.workload.after.object.repeated_keys.empty()) findings.back().cause = change.id();
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "behavior/env-dropped",
                       .severity = Severity::warning,
                       .summary = "A container's effective environment loses a variable.",
                       .fix =
                           "Restore the variable. The chart may have renamed the values key, or a "
                           "list in the values may replace the chart's own.",
                       .many = "{} workloads lose environment variables",
                       .check = check};

}  // namespace risk::rules::behavior::env_dropped
