#include <algorithm>
#include <map>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/links/traffic.h"
#include "analyzer/model/pods/scaling.h"
#include "analyzer/model/pods/scheduling.h"

namespace risk::rules::availability::rollout_deadlock {
namespace {

/// Why a new pod cannot stand beside an old one, within nodes that agree in `topology`.
struct Conflict {
  Text reason;
  std::string_view topology = hostname_label;
  Node at;
  bool over_port = false;
};

std::map<Port, Node> host_ports(const Workload& workload) {
  const bool on_host = workload.is_on_host_network();
  std::map<Port, Node> ports;
  for (const Node& container : workload.containers()) {
    for (const Node& item : container["ports"].items()) {
      const Port port = read_port(item, on_host ? "containerPort" : "hostPort");
      if (port.number > 0) ports.emplace(port, item);
    }
  }
  return ports;
}

std::optional<Conflict> conflict_of(const WorkloadChange& change) {
  const std::map<Port, Node> taken = host_ports(change.before);
  for (const auto& [port, item] : host_ports(change.after)) {
    if (taken.contains(port))
      return Conflict{
          .reason = tell("old pods hold host port {}", port), .at = item, .over_port = true};
  }
  // The scheduler honours the terms of running pods as well as those of the new one.
  for (const bool own : {true, false}) {
    const Workload& owner = own ? change.after : change.before;
    for (const Node& term : required_terms(owner, "podAntiAffinity")) {
      if (term_matches(term, owner, own ? change.before : change.after)) {
        return Conflict{.reason = "its pods repel each other",
                        .topology = term["topologyKey"].text(),
                        .at = term};
      }
    }
  }
  return std::nullopt;
}

/// How many pods the known nodes have room for; nothing if that is not known.
std::optional<std::int64_t> places(const World& world, const Workload& workload,
                                   std::string_view topology) {
  std::set<std::string_view> domains;
  for (const Object* node : eligible_nodes(world, workload.spec())) {
    if (node->effective["spec"]["unschedulable"].boolean_or(false)) continue;
    domains.insert(node->effective["metadata"]["labels"][topology].text_or(node->id.name));
  }
  if (!domains.empty()) return std::ssize(domains);
  return stays_on_one_node(world, workload) ? std::optional<std::int64_t>(1) : std::nullopt;
}

std::optional<Finding> judge(const Upgrade& upgrade, const WorkloadChange& change,
                             const Conflict& conflict) {
  const Id& id = change.after.id();
  Finding finding{.subject = id,
                  .at = conflict.at,
                  .message = tell("{} starts a new pod before it stops an old one, but {}", id,
                                  conflict.reason),
                  .impact = "The new pod on each node stays Pending, and the rollout never ends"};
  if (id.kind == "DaemonSet") return finding;
  const std::int64_t pods = std::min(settled_pods(upgrade.before(), change.before),
                                     settled_pods(upgrade.after(), change.after))
                                .value_or(1);
  const std::optional<std::int64_t> room = places(upgrade.after(), change.after, conflict.topology);
  if (room > pods || pods == 0) return std::nullopt;
  if (room) {
    finding.impact =
        tell("The nodes have room for {} and no more, so the rollout hangs until one is added",
             counted(static_cast<std::size_t>(*room), "pod"));
  } else if (conflict.over_port && pods > 1) {
    // Several pods on host ports are usually one for each node that takes the traffic.
    finding.impact = tell("The rollout hangs unless more than {} nodes can take the pods", pods);
  } else {
    return unchecked(
        tell("Whether a node is free for the rollout of {}, since {}.", id, conflict.reason));
  }
  return finding;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (change.renamed() || !change.restarts ||
        !rollout_needs_extra_pod(upgrade.after(), change.after))
      continue;
    const std::optional<Conflict> conflict = conflict_of(change);
    if (!conflict) continue;
    std::optional<Finding> finding = judge(upgrade, change, *conflict);
    if (!finding) continue;
    finding->stood_before = !finding->unchecked &&
                            rollout_needs_extra_pod(upgrade.before(), change.before) &&
                            change.before.replicas() == change.after.replicas() &&
                            conflict_of({change.before, change.before, true});
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/rollout-deadlock",
    .severity = Severity::warning,
    .summary =
        "A rollout needs an extra pod, but anti-affinity or a host port leaves no node for it.",
    .fix = "Set maxSurge: 0 and maxUnavailable: 1.",
    .check = check};

}  // namespace risk::rules::availability::rollout_deadlock
