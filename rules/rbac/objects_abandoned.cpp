#include <algorithm>
#include <map>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/api/apis.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/rights/rights_changes.h"

namespace risk::rules::rbac::objects_abandoned {
namespace {

/// What a controller needs in order to see the object at all.
Permission watch_on(const World& world, const Id& id) {
  const Object* crd = world.derived<CrdIndex>().defining(id);
  return {.verb = "watch",
          .group = id.group,
          .resource = crd != nullptr ? std::string(crd->effective["spec"]["names"]["plural"].text())
                                     : resource_of(id.kind),
          .ns = id.ns};
}

bool is_watched_by_release(const World& world, const Permission& watch) {
  return std::ranges::any_of(world.workloads(), [&](const Workload& workload) {
    return workload.object.lifecycle == Lifecycle::managed &&
           world.derived<Permissions>().of(workload.account()).allows(watch);
  });
}

/// Custom resources that stay, and that nothing in the release can watch any more.
std::vector<Id> abandoned_by(const Upgrade& upgrade, const RightsChange& change) {
  std::set<std::string_view> groups;
  for (const Excess& loss : change.lost) {
    for (const Permission& permission : loss.permissions) groups.insert(permission.group);
  }
  const World& world = upgrade.after();
  std::map<Permission, bool> is_lost;
  std::vector<Id> abandoned;
  const auto group_of_object = [](const Object& object) -> std::string_view {
    return object.id.group;
  };
  for (const std::string_view group : groups) {
    if (is_built_in_group(group)) continue;
    for (auto object = std::ranges::lower_bound(world.objects(), group, {}, group_of_object);
         object != world.objects().end() && object->id.group == group; ++object) {
      const Permission watch = watch_on(world, object->id);
      const auto [verdict, is_new] = is_lost.try_emplace(watch);
      if (is_new)
        verdict->second = change.before.allows(watch) && !is_watched_by_release(world, watch);
      if (verdict->second) abandoned.push_back(object->id);
    }
  }
  return abandoned;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const RightsChange& change : upgrade.derived<RightsChanges>().all()) {
    if (change.workloads.empty() || change.lost.empty() || !change.after.complete()) continue;
    const Workload& controller = change.workloads.front()->after;
    if (controller.object.lifecycle != Lifecycle::managed) continue;
    const std::vector<Id> abandoned = abandoned_by(upgrade, change);
    if (abandoned.empty()) continue;
    findings.push_back(
        {.subject = controller.id(),
         .message = tell("{} can no longer watch {} that will remain: {}", controller.id(),
                         counted(abandoned.size(), "object"), listed(abandoned)),
         .impact = "They stay in the cluster, but no longer have any effect through it",
         .related = abandoned});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "rbac/objects-abandoned",
    .severity = Severity::warning,
    .summary = "A controller loses sight of custom resources that still exist.",
    .fix =
        "If the new version reads another API group or kind, create the objects there first. Else "
        "restore its access.",
    .many = "{} controllers abandon objects",
    .check = check};

}  // namespace risk::rules::rbac::objects_abandoned
