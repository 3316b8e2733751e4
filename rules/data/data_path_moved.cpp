#include <algorithm>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/pods/data_fate.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/model/pods/programs.h"

namespace risk::rules::data::data_path_moved {
namespace {

/// A container's mounts and settings on one side.
struct Layout {
  std::vector<Mount> mounts;
  std::vector<Parameter> parameters;
  std::vector<std::string_view> files;

  Layout(const World& world, const Workload& workload, const Node& container)
      : mounts(mounts_of(workload, container)),
        parameters(parameters_of(world, workload, container)),
        files(mounted_texts(world, workload, container)) {
    const std::optional<Parameter> folder = data_folder_of(world, workload, container);
    if (folder && mount_holding(mounts, folder->value) != nullptr &&
        std::ranges::count(parameters, folder->name, &Parameter::name) == 0) {
      parameters.push_back(*folder);
    }
  }

  /// Where a path is on the claim behind `claim`; nothing if it is not on it.
  std::optional<std::string> place_of(std::string_view path, const Mount& claim) const {
    const Mount* mount = mount_holding(mounts, path);
    if (mount == nullptr || !mount->shares_claim_with(claim)) return std::nullopt;
    const std::string rest = path_below(mount->path, path).value_or("");
    return say("/{}{}{}", mount->sub_path, mount->sub_path.empty() || rest.empty() ? "" : "/",
               rest);
  }

  bool mentions(const std::string& path) const {
    return std::ranges::any_of(files,
                               [&](std::string_view text) { return contains(text, path); }) ||
           std::ranges::any_of(parameters,
                               [&](const Parameter& item) { return contains(item.value, path); });
  }
};

struct Move {
  std::string path;  ///< Where the program looks after the upgrade.
  std::string was;   ///< Where on the claim its data is.
  Node at;
};

bool names_data(const Parameter& parameter) {
  return parameter.value.starts_with('/') && reads_as("possibleDataFolder", parameter.name);
}

/// Those that lead into the mount. If some say "data" outright, HOME and the like do not count.
std::vector<Parameter> data_pointers(const Layout& layout, const Mount& mount) {
  std::vector<Parameter> pointers = layout.parameters;
  std::erase_if(pointers, [&](const Parameter& pointer) {
    return !names_data(pointer) || mount_holding(layout.mounts, pointer.value) != &mount;
  });
  const auto is_vague = [](const Parameter& pointer) {
    return !reads_as("dataFolder", pointer.name);
  };
  if (!std::ranges::all_of(pointers, is_vague)) std::erase_if(pointers, is_vague);
  return pointers;
}

std::optional<Move> move_of(const Layout& before, const Layout& after, const Mount& old,
                            const Mount& now) {
  bool guided = false;
  for (const Parameter& pointer : data_pointers(before, old)) {
    const auto twin = std::ranges::find(after.parameters, pointer.name, &Parameter::name);
    if (twin == after.parameters.end()) continue;
    guided = true;
    const std::optional<std::string> was = before.place_of(pointer.value, old);
    if (after.place_of(twin->value, old) != was) {
      return Move{twin->value, was.value_or(""), twin->value == pointer.value ? now.at : twin->at};
    }
  }
  const std::string was = "/" + old.sub_path;
  if (guided || after.place_of(old.path, old) == was) return std::nullopt;
  const bool follows =
      now.path != old.path && after.mentions(now.path) && !before.mentions(now.path);
  if (follows && now.sub_path == old.sub_path) return std::nullopt;
  return Move{follows ? now.path : old.path, was, now.at};
}

/// The mount of the same claim that is most like the old one.
const Mount* counterpart(const Layout& after, const Mount& old) {
  const auto likeness = [&](const Mount& mount) {
    return (mount.path == old.path ? 2 : 0) + (mount.sub_path == old.sub_path ? 1 : 0);
  };
  const Mount* best = nullptr;
  for (const Mount& mount : after.mounts) {
    if (mount.shares_claim_with(old) && (best == nullptr || likeness(mount) > likeness(*best)))
      best = &mount;
  }
  return best;
}

void check_container(const Upgrade& upgrade, const ContainerChange& change, Findings& findings) {
  const Layout before(upgrade.before(), change.workload.before, change.before);
  const Layout after(upgrade.after(), change.workload.after, change.after);
  for (const Mount& old : before.mounts) {
    const Mount* now = counterpart(after, old);
    const std::optional<Move> move =
        now != nullptr ? move_of(before, after, old, *now) : std::nullopt;
    if (!move) continue;
    const std::optional<std::string> place = after.place_of(move->path, old);
    const Id& claim = old.claims.front();
    findings.push_back(
        {.subject = change.id(),
         .at = move->at,
         .key = say("{} {}", change.name(), old.path),
         .message = place ? tell("{} finds {} at {} of claim {}, but its data is at {}",
                                 label_of(change), as_value(move->path), as_value(*place),
                                 as_name(claim.name), as_value(move->was))
                          : tell("{} no longer has {} on claim {}", label_of(change),
                                 as_value(move->path), as_name(claim.name)),
         .impact = tell("The data is left behind on the claim; the application starts empty{}",
                        place ? Text("") : " and loses what it writes"),
         .related = {claim}});
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const ContainerChange& change : container_changes(upgrade)) {
    if (change.keeps_running() && !claims_of(change.workload.before).empty())
      check_container(upgrade, change, findings);
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "data/data-path-moved",
    .severity = Severity::warning,
    .concern = Concern::data_loss,
    .summary =
        "A mount path, subPath or data folder changes, so the program looks at another place on "
        "its volume.",
    .fix = "Keep the mount and the data folder as they were, or move the files first.",
    .check = check};

}  // namespace risk::rules::data::data_path_moved
