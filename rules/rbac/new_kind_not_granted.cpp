#include <algorithm>
#include <map>

#include "analyzer/check/rule.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/rights/permissions.h"

namespace risk::rules::rbac::new_kind_not_granted {
namespace {

bool may_watch(const Rights& rights, const Crd& crd) {
  return rights.allows_somewhere("list", crd.group(), crd.plural()) &&
         rights.allows_somewhere("watch", crd.group(), crd.plural());
}

/// A program that watches every kind of a group is taken to be its controller.
std::vector<const Workload*> controllers_of(const Upgrade& upgrade, const std::vector<Crd>& kinds) {
  std::vector<const Workload*> controllers;
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (change.after.object.lifecycle != Lifecycle::managed ||
        runs_same_image(change.before.spec()["containers"].item(0),
                        change.after.spec()["containers"].item(0)))
      continue;
    const Rights rights = upgrade.before().derived<Permissions>().of(change.before.account());
    if (std::ranges::all_of(kinds, [&](const Crd& crd) { return may_watch(rights, crd); }))
      controllers.push_back(&change.after);
  }
  return controllers;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  std::map<std::string_view, std::vector<Crd>> earlier;
  for (const Object& object : upgrade.sides().old_side.objects) {
    if (is_crd(object.id)) earlier[Crd{object.effective}.group()].push_back({object.effective});
  }
  for (const Object& object : upgrade.sides().new_side.objects) {
    if (!is_crd(object.id) || upgrade.sides().old_side.find(object.id) != nullptr) continue;
    const Crd crd{object.effective};
    if (!earlier.contains(crd.group())) continue;
    const std::vector<const Workload*> controllers = controllers_of(upgrade, earlier[crd.group()]);
    const bool is_granted =
        std::ranges::any_of(upgrade.after().workloads(), [&](const Workload& workload) {
          if (workload.object.lifecycle != Lifecycle::managed) return false;
          const Rights rights = upgrade.after().derived<Permissions>().of(workload.account());
          return rights.allows_somewhere("get", crd.group(), crd.plural()) ||
                 may_watch(rights, crd);
        });
    if (controllers.empty() || is_granted) continue;
    findings.push_back(
        {.subject = controllers.front()->id(),
         .at = controllers.front()->spec()["serviceAccountName"],
         .key = object.id.name,
         .message = tell("{} may watch every kind of {} but the new {}", controllers.front()->id(),
                         as_name(crd.group()), as_name(crd.kind())),
         .impact = "A controller that may not list a kind which it watches fails to start",
         .related = {object.id}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "rbac/new-kind-not-granted",
                       .severity = Severity::warning,
                       .summary =
                           "A controller's new version comes with a new CRD in its group, on which "
                           "no workload of the release has rights.",
                       .fix = "Grant the controller's account get, list and watch on the new kind.",
                       .check = check};

}  // namespace risk::rules::rbac::new_kind_not_granted
