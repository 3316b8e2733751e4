#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/exposure.h"

namespace risk::rules::security::port_exposed {
namespace {

/// A port that is only renumbered or renamed leads to what was public already.
bool was_served(const Object& service, const Node& port) {
  return std::ranges::any_of(
      service.effective["spec"]["ports"].items(), [&port](const Node& former) {
        return former["port"] == port["port"] ||
               (port["name"].exists() && former["name"] == port["name"]) ||
               (port["targetPort"].exists() && former["targetPort"] == port["targetPort"]);
      });
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Change& change : upgrade.changes("", "Service")) {
    if (!is_load_balancer(change.after) ||
        !restriction_of(change.after, upgrade.setting().extensions.knowledge).name.empty())
      continue;
    const Id& id = change.after.id;
    const Node& spec = change.after.effective["spec"];
    const bool was_balancer = is_load_balancer(change.before);
    const bool grows = spec["ports"].size() > change.before.effective["spec"]["ports"].size();
    Finding finding{.subject = id, .at = spec["type"], .severity = Severity::note};
    Strings ports;
    for (const Node& port : spec["ports"].items()) {
      if (was_balancer && was_served(change.before, port)) continue;
      ports.push_back(port_label(port));
      // A change of type is asked for in the values, and the web's own ports are meant for all.
      if (!was_balancer || !grows || is_one_of(port["port"].text(), {"80", "443"})) continue;
      finding.severity = Severity::warning;
      finding.at = port;
    }
    if (ports.empty()) continue;
    finding.message = was_balancer
                          ? tell("{}, a load balancer that is open to all, gains a port", id)
                          : tell("{} becomes a load balancer that is open to all", id);
    finding.impact =
        tell("Anyone who can reach its address may connect to {}", listed_names(ports, 6));
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "security/port-exposed",
    .severity = Severity::warning,
    .summary = "A LoadBalancer Service with no limit on its sources gains a port.",
    .fix = "Serve the port from a separate ClusterIP Service, or set loadBalancerSourceRanges.",
    .check = check};

}  // namespace risk::rules::security::port_exposed
