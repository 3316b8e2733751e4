#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/container_change.h"

namespace risk::rules::availability::component_removed {
namespace {

bool gains_workload(const Upgrade& upgrade) {
  return std::ranges::any_of(upgrade.created(), [&](const Object* object) {
    return upgrade.sides().former_id(object->id) == object->id &&
           upgrade.after().workload(object->id) != nullptr;
  });
}

/// Objects of other releases name these, and only a snapshot would show them.
bool is_shared_class(const Id& id) {
  return id.is(groups::networking, "IngressClass") || id.is(groups::storage, "StorageClass") ||
         id.is("scheduling.k8s.io", "PriorityClass") || id.is("node.k8s.io", "RuntimeClass");
}

void add_classes(const Upgrade& upgrade, Findings& findings) {
  for (const Object* object : upgrade.deleted()) {
    const Id& id = object->id;
    if (!is_shared_class(id) || !upgrade.after().derived<References>().to(id).empty() ||
        object->live.exists())
      continue;
    findings.push_back(
        {.subject = id,
         .message = tell("{} is deleted", id),
         .impact =
             "Objects outside the release that name this class stop working, or cannot be created",
         .cause = id});
  }
  for (const Change& change : upgrade.changes()) {
    if (!is_shared_class(change.after.id)) continue;
    for (const Entry& entry : change.before.effective["metadata"]["annotations"].entries()) {
      if (!entry.key.ends_with("/is-default-class") || entry.value.text() != "true" ||
          annotation_of(change.after.effective, entry.key) == "true")
        continue;
      findings.push_back({.subject = change.after.id,
                          .at = entry.value,
                          .key = "default",
                          .message = tell("{} is no longer the default class", change.after.id),
                          .impact = "New objects that name no class get none"});
    }
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (only_values_change(upgrade) || upgrade.sides().new_side.objects.empty()) return findings;
  add_classes(upgrade, findings);
  // Manifests do not tell a chart's doing from the user's.
  if (!upgrade.inputs().values.chart_changes || gains_workload(upgrade)) return findings;
  // A new version of the remaining programs may have taken the task over.
  const bool is_unexplained =
      std::ranges::all_of(container_changes(upgrade), &ContainerChange::same_image);
  for (const Object* object : upgrade.deleted()) {
    const Workload* workload = upgrade.before().workload(object->id);
    if (workload == nullptr || object->lifecycle != Lifecycle::managed ||
        upgrade.sides().later_id(object->id) != object->id ||
        (!workload->keeps_running() && object->id.kind != "CronJob") || workload->replicas() == 0)
      continue;
    findings.push_back({.subject = object->id,
                        .severity = is_unexplained ? Severity::warning : Severity::note,
                        .message = tell("{} is deleted, and nothing takes its place", object->id),
                        .impact = "Whatever it does for the release stops",
                        .cause = object->id});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/component-removed",
    .severity = Severity::warning,
    .summary =
        "A new chart drops a workload with no successor, or a class that other releases may name.",
    .fix =
        "If you need it, look for a switch whose default has changed, or run it from a chart of "
        "its own.",
    .many = "{} components are removed",
    .check = check};

}  // namespace risk::rules::availability::component_removed
