#include <algorithm>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/links/routes.h"
#include "analyzer/model/links/traffic.h"

namespace risk::rules::availability::host_not_routed {
namespace {

using Hosts = std::vector<RoutedHost>;

/// The hosts that some object routes; patterns are kept apart, as there are few.
struct Routed {
  std::set<std::string, std::less<>> names;
  std::set<std::string, std::less<>> patterns;

  explicit Routed(const World& world) {
    for (const Object& object : world.objects()) {
      for (const RoutedHost& host : routed_hosts(world, object).value_or(Hosts()))
        (host.name.starts_with('*') ? patterns : names).insert(host.name);
    }
  }

  bool has(std::string_view host) const {
    return names.contains(host) || std::ranges::any_of(patterns, [host](std::string_view pattern) {
             return glob_match(pattern, host);
           });
  }
};

/// The Services behind the router that outlive the upgrade, or else their workloads that do.
/// None, if a component is turned off.
std::vector<Id> remaining_backends(const Upgrade& upgrade, const Id& router) {
  std::set<Id> services;
  for (const Reference& reference : upgrade.before().derived<References>().from(router)) {
    const Id& later = upgrade.sides().later_id(reference.to);
    if (!later.is("", "Service")) continue;
    if (!upgrade.deletes(later)) {
      services.insert(later);
    } else if (const Object* service = upgrade.before().find(reference.to)) {
      for (const Workload* workload : backends_of(upgrade.before(), *service)) {
        const Id& heir = upgrade.sides().later_id(workload->id());
        if (upgrade.after().workload(heir) != nullptr) services.insert(heir);
      }
    }
  }
  return {services.begin(), services.end()};
}

/// What is behind a router that names no host, or a new one of a kind that is not known. Such a
/// router may have taken over.
struct OtherWaysIn {
  std::set<Id> backends;

  explicit OtherWaysIn(const Upgrade& upgrade) {
    const World& world = upgrade.after();
    for (const Object& object : world.objects()) {
      const auto hosts = routed_hosts(world, object);
      const bool is_open =
          hosts ? hosts->empty()
                : contains(object.id.kind, "Route") && upgrade.before().find(object.id) == nullptr;
      if (!is_open) continue;
      for (const Reference& reference : world.derived<References>().from(object.id))
        backends.insert(reference.to);
    }
  }
};

void check_router(const Upgrade& upgrade, const Object& object, Findings& findings) {
  Strings lost;
  std::set<std::string> seen;
  Node at;
  for (const RoutedHost& host : routed_hosts(upgrade.before(), object).value_or(Hosts())) {
    if (upgrade.after().derived<Routed>().has(host.name)) continue;
    if (seen.insert(host.name).second) lost.push_back(host.name);
    at = host.at;
  }
  if (lost.empty()) return;
  const std::vector<Id> backends = remaining_backends(upgrade, object.id);
  const auto reached = [&upgrade](const Id& id) {
    return upgrade.derived<OtherWaysIn>().backends.contains(id);
  };
  if (std::ranges::all_of(backends, reached)) return;
  const Id& later = upgrade.sides().later_id(object.id);
  const bool goes = upgrade.after().find(later) == nullptr;
  findings.push_back(
      {.subject = object.id,
       .at = at,
       .message =
           goes ? tell("{} is deleted, and with it the route for {}", object.id, listed_names(lost))
                : tell("{} no longer routes {}", later, listed_names(lost)),
       .impact = tell("Clients of that address no longer reach {}", backends.front()),
       .related = backends,
       .cause = object.id});
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Object& object : upgrade.before().objects()) {
    if (object.lifecycle == Lifecycle::managed) check_router(upgrade, object, findings);
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/host-not-routed",
    .severity = Severity::warning,
    .summary = "A host name loses its Ingress or route while what is behind it stays.",
    .fix = "Keep the route until its clients have moved. Look for a renamed values key.",
    .many = "{} routes no longer serve a host",
    .check = check};
}  // namespace risk::rules::availability::host_not_routed
