#include <map>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/links/traffic.h"

namespace risk::rules::availability::policy_closes_port {
namespace {

/// For a port after the upgrade, the one that did its job before.
std::map<Port, Port> former_ports(const WorkloadChange& change) {
  std::map<Port, Port> former;
  for (const Node& container : change.before.containers()) {
    const Node later = matching_container(change.before, container, change.after);
    for (const Node& item : container["ports"].items()) {
      former.try_emplace(read_port(later_port(container, item, later), "containerPort"),
                         read_port(item, "containerPort"));
    }
  }
  return former;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (upgrade.after().of_kind(groups::networking, "NetworkPolicy").empty()) return findings;
  const Traffic& before = upgrade.before().derived<Traffic>();
  const Traffic& after = upgrade.after().derived<Traffic>();
  for (const WorkloadChange& change : upgrade.workloads()) {
    const std::vector<const Object*> policies = after.policies(change.after, "Ingress");
    if (policies.empty() || !change.after.keeps_running()) continue;
    const std::set<Port> served = before.served_ports(change.before);
    const std::map<Port, Port> moved = former_ports(change);
    std::vector<Port> closed;
    std::vector<Port> narrowed;
    for (const Port& port : after.served_ports(change.after)) {
      const Reach reach = after.reach(change.after, "Ingress", port);
      const Port former = served.contains(port) || !moved.contains(port) ? port : moved.at(port);
      if (!served.contains(former) || reach >= before.reach(change.before, "Ingress", former))
        continue;
      (reach == Reach::nobody ? closed : narrowed).push_back(port);
    }
    if (closed.empty() && narrowed.empty()) continue;
    const Object& policy = blamed_policy(upgrade, policies);
    const std::vector<Port>& ports = closed.empty() ? narrowed : closed;
    findings.push_back(
        {.subject = policy.id,
         .path = "spec.ingress",
         .key = to_text(change.after.id()),
         .message =
             tell("{} closes {} {} of {} to {}", policy.id,
                  ports.size() == 1 ? Text("port") : "ports", listed(ports), change.after.id(),
                  closed.empty() ? Text("all but the peers that it lists") : "everyone"),
         .impact = tell("{} lose their connections, if the network plugin enforces policies",
                        closed.empty() ? Text("Other clients") : "Its clients"),
         .related = {change.after.id()}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/policy-closes-port",
    .severity = Severity::warning,
    .summary = "A NetworkPolicy closes a port that running pods serve, to all clients or to some.",
    .fix = "Allow the pods' own port, not the Service's, from every client that needs it.",
    .many = "{} NetworkPolicies close ports that are in use",
    .check = check};

}  // namespace risk::rules::availability::policy_closes_port
