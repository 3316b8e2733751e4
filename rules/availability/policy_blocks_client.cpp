#include <algorithm>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/links/addresses.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/links/traffic.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::availability::policy_blocks_client {
namespace {

/// A port of a Service that a container's settings name, and where it leads.
struct Call {
  Address address;
  const Workload* server;
  Port port;
};

std::vector<Call> calls_of(const World& world, const Workload& client) {
  std::vector<Call> calls;
  for (const Node& container : client.containers()) {
    for (const Address& address : addresses_of(world, client, container)) {
      const Object* service = address.is_partial ? nullptr : world.find(address.service);
      if (service == nullptr) continue;
      const Node& ports = service->effective["spec"]["ports"];
      const Node& item =
          address.port ? ports.item_with("port", to_text(*address.port)) : ports.item(0);
      const std::vector<const Workload*> servers = backends_of(world, *service);
      if (!item.exists() || (!address.port && ports.size() > 1) || servers.size() != 1) continue;
      Port port = read_port(item, "targetPort");
      if (item["targetPort"].is_string())
        port = read_port(declared_port(*servers.front(), item["targetPort"]), "containerPort");
      if (port.number > 0 && servers.front()->id() != client.id())
        calls.push_back({address, servers.front(), port});
    }
  }
  return calls;
}

Finding blocked(const Object& policy, const Id& client, const Text& target) {
  return {.subject = policy.id,
          .path = "spec",
          .key = to_text(client),
          .message = tell("{} keeps {} from {}", policy.id, client, target),
          .impact = "Its connections time out, if the network plugin enforces policies",
          .related = {client},
          .cause = policy.id};
}

/// A port that closes to everyone, or a pod that loses all outgoing traffic, has a rule of its own.
bool is_plain_loss(const Upgrade& upgrade, const Workload& client, const Call& was,
                   const Call& now) {
  const Traffic& before = upgrade.before().derived<Traffic>();
  const Traffic& after = upgrade.after().derived<Traffic>();
  const std::vector<const Object*> policies = after.policies(client, "Egress");
  return after.reach(*now.server, "Ingress", now.port) <
             before.reach(*was.server, "Ingress", was.port) ||
         (!policies.empty() && std::ranges::all_of(policies, [](const Object* policy) {
           return policy->effective["spec"]["egress"].size() == 0;
         }));
}

void add_client(const Upgrade& upgrade, const Workload& client,
                const std::optional<Workload>& former, Findings& findings) {
  std::optional<std::vector<Call>> earlier;
  for (const Call& call : calls_of(upgrade.after(), client)) {
    const Object* policy = blocking_policy(upgrade.after(), client, *call.server, call.port);
    if (policy == nullptr) continue;
    if (!earlier) earlier = former ? calls_of(upgrade.before(), *former) : std::vector<Call>();
    const auto was = std::ranges::find_if(*earlier, [&](const Call& other) {
      return upgrade.sides().later_id(other.address.service) == call.address.service &&
             (other.address.port == call.address.port ||
              other.address.setting == call.address.setting);
    });
    // A file is often shared by programs of which each reads its own part.
    const bool is_harm =
        was == earlier->end()
            ? !call.address.setting.empty()
            : blocking_policy(upgrade.before(), *former, *was->server, was->port) == nullptr &&
                  !is_plain_loss(upgrade, client, *was, call);
    if (!is_harm) continue;
    findings.push_back(
        blocked(*policy, client.id(),
                tell("port {} of {}, whose address it is given", call.port, call.server->id())));
    return;
  }
}

/// While a StatefulSet rolls, its old pods are the peers that each new one must join.
void add_old_peers(const Upgrade& upgrade, const WorkloadChange& change, Findings& findings) {
  if (change.after.id().kind != "StatefulSet" || !change.restarts || change.after.replicas() < 2 ||
      change.before.labels() == change.after.labels())
    return;
  for (const Port& port : upgrade.after().derived<Traffic>().served_ports(change.after)) {
    const Object* policy = blocking_policy(upgrade.after(), change.before, change.after, port);
    if (policy == nullptr || blocking_policy(upgrade.after(), change.after, change.after, port) ||
        blocking_policy(upgrade.before(), change.before, change.before, port))
      continue;
    Finding finding = blocked(*policy, change.after.id(), {});
    finding.message = tell("{} admits only the new pods of {} as peers on port {}", policy->id,
                           change.after.id(), port);
    finding.impact = "While it rolls, old pods cannot reach new ones, which may never become ready";
    finding.fix = "Select peers by labels that stay the same from one version to the next.";
    findings.push_back(std::move(finding));
    return;
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Sides& sides = upgrade.sides();
  if (sides.is_install() || !sides.differ() ||
      upgrade.after().of_kind(groups::networking, "NetworkPolicy").empty())
    return findings;
  for (const Workload& client : upgrade.after().workloads()) {
    const Workload* former = upgrade.before().workload(sides.former_id(client.id()));
    add_client(upgrade, client, former != nullptr ? std::optional(*former) : std::nullopt,
               findings);
  }
  for (const WorkloadChange& change : upgrade.workloads()) add_old_peers(upgrade, change, findings);
  // Hooks may bring policies along, which no world shows.
  if (std::ranges::any_of(upgrade.hooks(),
                          [](const Object& hook) { return hook.id.kind == "NetworkPolicy"; }))
    return findings;
  for (const Workload& hook : upgrade.hook_workloads()) {
    if (!upgrade.derived<Timeline>().runs_after_writes(hook.id())) continue;
    const Object* former = sides.old_side.find(sides.former_id(hook.id()));
    add_client(
        upgrade, hook,
        former != nullptr ? as_workload(*former, upgrade.setting().extensions) : std::nullopt,
        findings);
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/policy-blocks-client",
    .severity = Severity::warning,
    .summary =
        "A NetworkPolicy keeps a workload or a hook from a Service that its settings name, or a "
        "StatefulSet's old pods from its new ones.",
    .fix = "Allow that client and the pods' own port, in the policies of both ends.",
    .many = "{} NetworkPolicies block known clients",
    .check = check};

}  // namespace risk::rules::availability::policy_blocks_client
