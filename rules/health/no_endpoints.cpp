#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/pods/running.h"

namespace risk::rules::health::no_endpoints {
namespace {

constexpr std::string_view discovery = "discovery.k8s.io";

/// A slice has no ports if its pods lack the named ones that the Service asks for.
bool has_ready_endpoint(const World& world, const Object& service) {
  const bool needs_port = service.live["spec"]["ports"].size() > 0;
  for (const Object& slice : world.of_kind(discovery, "EndpointSlice", service.id.ns)) {
    if (slice.live["metadata"]["labels"]["kubernetes.io/service-name"].text() != service.id.name ||
        (needs_port && slice.live["ports"].size() == 0))
      continue;
    for (const Node& endpoint : slice.live["endpoints"].items()) {
      if (endpoint["conditions"]["ready"].boolean_or(true)) return true;
    }
  }
  return false;
}

/// If not, the rest may be set on pods as they run, or on pods that an operator makes.
bool templates_have_all_keys(const World& world, const Object& service) {
  return std::ranges::any_of(live_workloads(world), [&](const Workload* workload) {
    return workload->id().ns == service.id.ns &&
           std::ranges::all_of(service.live["spec"]["selector"].entries(), [&](const Entry& label) {
             return workload->labels()[label.key].exists();
           });
  });
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const World& world = upgrade.before();
  for (const Object& service : world.of_kind("", "Service")) {
    const Node& spec = service.live["spec"];
    if (service.lifecycle != Lifecycle::managed || spec["selector"].size() == 0 ||
        spec["type"].text() == "ExternalName" ||
        !world.setting().snapshot.covers(discovery, "EndpointSlice", service.id.ns) ||
        has_ready_endpoint(world, service))
      continue;
    const auto selected = world.selected_by(service.id.ns, selector_of_labels(spec["selector"]));
    std::vector<Id> backends;
    for (const Workload* workload : selected) {
      if (workload->keeps_running() && wanted_pods(world, *workload) != 0)
        backends.push_back(workload->id());
    }
    if (backends.empty() && !selected.empty()) continue;
    findings.push_back(
        {.subject = service.id,
         .proven = !backends.empty() || templates_have_all_keys(world, service),
         .message = tell("{} has no ready endpoint", service.id),
         .impact = backends.empty()
                       ? Text("Its selector matches no workload, so connections to it fail")
                       : tell("No pod of {} is ready on its ports, so connections to it fail",
                              listed(backends)),
         .related = backends});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "health/no-endpoints",
                       .severity = Severity::error,
                       .evidence = Evidence::status,
                       .summary = "A Service has no ready endpoint, though it should have pods.",
                       .fix = "Get its pods ready, or correct its selector and target ports.",
                       .many = "{} Services have no ready endpoint",
                       .check = check};

}  // namespace risk::rules::health::no_endpoints
