#include <algorithm>
#include <map>
#include <set>

#include "analyzer/check/replacement.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/model/pods/programs.h"

namespace risk::rules::behavior::config_not_picked_up {
namespace {

enum class Reading { none, as_variables, through_sub_path, as_files };
using enum Reading;

Wording describe(Reading how) {
  if (how == as_variables) return "as environment variables";
  if (how == through_sub_path) return "through a subPath, which is never refreshed";
  return "as files and may not reload them";
}

/// What running pods go on using of one ConfigMap or Secret.
struct Stale {
  std::set<std::string> keys;
  Reading how = none;
};
using StaleSources = std::map<Id, Stale>;

void mark(StaleSources& into, const Id& source, const std::string& key, Reading how) {
  Stale& stale = into[source];
  if (how == as_files && stale.how != none && stale.how != as_files) return;
  if (stale.how == as_files && how != as_files) stale.keys.clear();
  stale.how = how;
  stale.keys.insert(key);
}

/// Marks the variables of `one` that are not the same in `other`.
void mark_variables(const Upgrade& upgrade, const Environment& one, const Environment& other,
                    StaleSources& into) {
  for (const auto& [name, variable] : one.variables) {
    if (!variable.source || !variable.value.exists()) continue;
    // A source that is missing on a side is not a change of its content.
    if (!upgrade.before().find(*variable.source) || !upgrade.after().find(*variable.source))
      continue;
    const auto twin = other.variables.find(name);
    const bool same =
        twin != other.variables.end() &&
        (!twin->second.value.exists() || twin->second.value.reveal() == variable.value.reveal());
    if (!same) mark(into, *variable.source, variable.key, as_variables);
  }
}

void mark_files(const Upgrade& upgrade, const MountedFiles& files, StaleSources& into) {
  const Object* before = upgrade.before().find(files.source);
  const Object* after = upgrade.after().find(files.source);
  if (before == nullptr || after == nullptr) return;
  for (const Entry& entry : after->effective["data"].entries()) {
    if (!files.includes(entry.key) || before->effective["data"][entry.key] == entry.value) continue;
    mark(into, files.source, entry.key, files.refreshed ? as_files : through_sub_path);
  }
}

StaleSources stale_sources(const Upgrade& upgrade, const Workload& workload) {
  const Knowledge& knowledge = upgrade.setting().extensions.knowledge;
  const bool reloads_files =
      row_with(workload.object, knowledge, &KindRow::reloads_files) != nullptr ||
      std::ranges::any_of(workload.containers(), [&](const Node& container) {
        const Program* program = program_of(upgrade.setting(), container);
        return program != nullptr && program->reloads_files;
      });
  StaleSources stale;
  for (const Node& container : workload.containers()) {
    const Environment before = environment_of(upgrade.before(), workload, container);
    const Environment after = environment_of(upgrade.after(), workload, container);
    mark_variables(upgrade, before, after, stale);
    mark_variables(upgrade, after, before, stale);
    for (const MountedFiles& files : mounted_files(workload, container)) {
      if (!files.refreshed || !reloads_files) mark_files(upgrade, files, stale);
    }
  }
  return stale;
}

bool has_general_restarter(const World& world) {
  return std::ranges::any_of(world.workloads(), [&](const Workload& workload) {
    return row_with(workload.object, world.setting().extensions.knowledge,
                    &KindRow::restarts_others) != nullptr;
  });
}

/// Nothing if no annotation opts in or out.
std::optional<bool> asks_for_restarts(const Upgrade& upgrade, const Workload& workload) {
  std::optional<bool> asks;
  for (const KindRow* row : rows_about(workload.object, upgrade.setting().extensions.knowledge)) {
    for (const Node& holder : {workload.object.effective, workload.pod}) {
      for (const Entry& annotation : holder["metadata"]["annotations"].entries()) {
        if (matches_any(row->restart_annotations, annotation.key))
          asks = asks.value_or(false) || annotation.value.text() != "false";
      }
    }
  }
  return asks;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (upgrade.changes("", "ConfigMap").empty() && upgrade.changes("", "Secret").empty() &&
      upgrade.hooks().empty())
    return findings;
  const bool all_are_restarted = has_general_restarter(upgrade.after());
  for (const WorkloadChange& change : upgrade.workloads()) {
    const Workload& workload = change.after;
    if (change.restarts || change.before.spec() != workload.spec() || !workload.keeps_running())
      continue;
    if (workload.replicas() == 0 ||
        asks_for_restarts(upgrade, workload).value_or(all_are_restarted))
      continue;
    for (const auto& [source, stale] : stale_sources(upgrade, workload)) {
      findings.push_back(
          {.subject = source,
           .at = upgrade.after().find(source)->effective["data"][*stale.keys.begin()],
           .key = to_text(workload.id()),
           .severity = stale.how == as_files ? Severity::note : Severity::warning,
           .message = tell("{} changes {}, but {} does not restart", source,
                           listed_names(stale.keys), workload.id()),
           .impact =
               tell("Running pods keep the old values until some later restart: they read them {}",
                    describe(stale.how)),
           .related = {workload.id()},
           .remedies = can_restart(workload) ? Remedies{restart_of(workload.id())} : Remedies(),
           .cause = source});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/config-not-picked-up",
    .severity = Severity::warning,
    .summary = "A ConfigMap or Secret changes, but the pods that read it at start do not restart.",
    .fix =
        "Put a checksum of it in the pod annotations, or run kubectl rollout restart after the "
        "upgrade.",
    .check = check};

}  // namespace risk::rules::behavior::config_not_picked_up
