#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/links/traffic.h"

namespace risk::rules::reference::service_selects_other_pods {
namespace {

bool selects(const Object& service, const Workload& workload) {
  return service.id.ns == workload.id().ns &&
         selector_matches(selector_of_labels(service.effective["spec"]["selector"]),
                          workload.labels());
}

/// A port that the Service sends to by number. Pods that lack a named one are left out of its
/// endpoints.
Node unserved_port(const World& world, const Object& service, const Workload& workload) {
  for (const Node& port : service.effective["spec"]["ports"].items()) {
    const Node& target = port["targetPort"];
    if (!target.is_integer() || declared_port(workload, target).exists()) continue;
    // Declaring ports is optional, so it tells something only if the Service's own pods do it.
    const std::vector<const Workload*> backends = backends_of(world, service);
    if (std::ranges::any_of(
            backends, [&](const Workload* own) { return declared_port(*own, target).exists(); }))
      return target;
  }
  return {};
}

bool was_selected(const Upgrade& upgrade, const Object& service, const Workload& workload) {
  const Sides& sides = upgrade.sides();
  const Object* former_service = sides.old_side.find(sides.former_id(service.id));
  const Object* former = sides.old_side.find(sides.former_id(workload.id()));
  if (former_service == nullptr || former == nullptr) return false;
  const std::optional<Workload> earlier = as_workload(*former, upgrade.setting().extensions);
  return earlier && selects(*former_service, *earlier);
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const World& world = upgrade.after();
  const std::vector<Workload> jobs = upgrade.hook_workloads();
  for (const Object& service : world.of_kind("", "Service")) {
    const Node& spec = service.effective["spec"];
    if (service.lifecycle != Lifecycle::managed || is_headless(spec) ||
        upgrade.before().find(service.id) == nullptr)
      continue;
    std::vector<const Workload*> selected =
        world.selected_by(service.id.ns, selector_of_labels(spec["selector"]));
    for (const Workload& job : jobs) {
      if (selects(service, job)) selected.push_back(&job);
    }
    for (const Workload* workload : selected) {
      if (selected.size() < 2 || workload->object.lifecycle == Lifecycle::outside ||
          was_selected(upgrade, service, *workload))
        continue;
      const Node port = unserved_port(world, service, *workload);
      if (!port.exists()) continue;
      findings.push_back(
          {.subject = service.id,
           .at = spec["selector"],
           .key = workload->id().kind,
           .message = tell("{} starts to select the pods of {}, which do not serve port {}",
                           service.id, workload->id(), as_name(port)),
           .impact = tell("A share of its connections is refused{}",
                          workload->keeps_running() ? Text("") : " while they run"),
           .related = {workload->id()}});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "reference/service-selects-other-pods",
    .severity = Severity::warning,
    .summary =
        "A Service starts to select pods of another workload or a hook, which do not serve its "
        "port.",
    .fix = "Add a component label to the Service's selector, or name the target port.",
    .many = "{} Services select pods that do not serve them",
    .check = check};

}  // namespace risk::rules::reference::service_selects_other_pods
