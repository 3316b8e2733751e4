#include "analyzer/model/links/traffic.h"

#include <algorithm>

#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/links/routes.h"

namespace risk {
namespace {

/// The number of a port that is given by number or by a name of the workload's; else 0.
std::int64_t resolve_port(const Workload& workload, const Node& port) {
  return (port.is_integer() ? port : declared_port(workload, port)["containerPort"]).integer_or(0);
}

bool isolates(const Object& policy, std::string_view direction) {
  const Node& spec = policy.effective["spec"];
  if (spec["policyTypes"].size() > 0) return spec["policyTypes"].has_item(direction);
  return direction == "Ingress" || spec["egress"].size() > 0;
}

bool selects_all(const Node& selector) {
  return selector["matchLabels"].size() == 0 && selector["matchExpressions"].size() == 0;
}

bool is_everyone(const Node& peer) {
  const Node& block = peer["ipBlock"];
  if (block.exists()) return block["cidr"].text().ends_with("/0") && block["except"].size() == 0;
  return peer["namespaceSelector"].exists() && selects_all(peer["namespaceSelector"]) &&
         selects_all(peer["podSelector"]);
}

/// A name in an egress rule is one of the destination's, so it may be any port.
bool covers_port(const Node& item, const Workload* destination, const Port& port) {
  if (item["protocol"].text_or("TCP") != port.protocol) return false;
  if (!item["port"].exists() || (destination == nullptr && item["port"].is_string())) return true;
  const std::int64_t first =
      destination ? resolve_port(*destination, item["port"]) : item["port"].integer_or(0);
  return first <= port.number && port.number <= item["endPort"].integer_or(first);
}

bool leads_out(const Node& peer) {
  return peer["namespaceSelector"].exists() || peer["ipBlock"].exists();
}

bool selects_pods(const Node& selector, const Workload& workload) {
  return selects_all(selector) || selector_matches(selector, workload.labels());
}

/// A block of addresses may hold any pod.
bool may_be_peer(const World& world, const Object& policy, const Node& peer,
                 const Workload& other) {
  if (peer["ipBlock"].exists()) return true;
  const Node& namespaces = peer["namespaceSelector"];
  const bool in_scope = namespaces.exists()
                            ? selects_namespace(world, namespaces, other.id().ns).value_or(true)
                            : other.id().ns == policy.id.ns;
  return in_scope && selects_pods(peer["podSelector"], other);
}

/// The index knows the world's own workloads, but not hooks or the pods of before.
std::vector<const Object*> isolating_policies(const World& world, const Workload& workload,
                                              std::string_view direction) {
  if (world.workload(workload.id()) == &workload)
    return world.derived<Traffic>().policies(workload, direction);
  std::vector<const Object*> found;
  for (const Object& policy :
       world.of_kind(groups::networking, "NetworkPolicy", workload.id().ns)) {
    if (selects_pods(policy.effective["spec"]["podSelector"], workload) &&
        isolates(policy, direction))
      found.push_back(&policy);
  }
  return found;
}

/// The first policy that isolates `own` in that direction, if none admits `other`.
const Object* refusing_policy(const World& world, std::string_view direction, const Workload& own,
                              const Workload& other, const Port& port) {
  const bool is_inbound = direction == "Ingress";
  const auto admits = [&](const Object& policy, const Node& rule) {
    const std::span<const Node> peers = rule[is_inbound ? "from" : "to"].items();
    const std::span<const Node> ports = rule["ports"].items();
    const auto is_port = [&](const Node& item) {
      return covers_port(item, is_inbound ? &own : &other, port);
    };
    const auto is_peer = [&](const Node& peer) { return may_be_peer(world, policy, peer, other); };
    return (ports.empty() || std::ranges::any_of(ports, is_port)) &&
           (peers.empty() || std::ranges::any_of(peers, is_peer));
  };
  const std::vector<const Object*> policies = isolating_policies(world, own, direction);
  for (const Object* policy : policies) {
    for (const Node& rule : policy->effective["spec"][is_inbound ? "ingress" : "egress"].items()) {
      if (admits(*policy, rule)) return nullptr;
    }
  }
  return policies.empty() ? nullptr : policies.front();
}

}  // namespace

Port read_port(const Node& item, std::string_view field) {
  return {item[field].integer_or(0), std::string(item["protocol"].text_or("TCP"))};
}

std::string to_text(const Port& port) {
  return port.protocol == "TCP" ? to_text(port.number) : say("{}/{}", port.number, port.protocol);
}

std::vector<const Workload*> backends_of(const World& world, const Object& service) {
  return world.selected_by(service.id.ns,
                           selector_of_labels(service.effective["spec"]["selector"]));
}

void Traffic::Isolation::add(const Object& policy) {
  policies.push_back(&policy);
  for (const Node& rule : policy.effective["spec"][lower(direction)].items()) {
    const std::span<const Node> listed = rule[direction == "Ingress" ? "from" : "to"].items();
    Peers admitted =
        std::ranges::any_of(listed, leads_out) ? Peers::beyond_namespace : Peers::in_namespace;
    if (listed.empty() || std::ranges::any_of(listed, is_everyone)) admitted = Peers::all;
    const auto widen = [admitted](Peers& known) { known = std::max(known, admitted); };
    if (rule["ports"].size() == 0) widen(on_every_port);
    for (const Node& item : rule["ports"].items()) {
      if (item["port"].is_integer() && !item["endPort"].exists()) {
        widen(on_numbers[read_port(item, "port")]);
      } else {
        widen(on_others.try_emplace(item.hash(), item, Peers::none).first->second.second);
      }
    }
  }
}

Traffic::Peers Traffic::Isolation::peers(const Workload& workload, const Port& port) const {
  Peers widest = on_every_port;
  if (const auto found = on_numbers.find(port); found != on_numbers.end())
    widest = std::max(widest, found->second);
  for (const auto& [hash, other] : on_others) {
    if (covers_port(other.first, direction == "Ingress" ? &workload : nullptr, port))
      widest = std::max(widest, other.second);
  }
  return widest;
}

Traffic::Traffic(const World& world) {
  for (const Object& policy : world.of_kind(groups::networking, "NetworkPolicy")) {
    const Node& selector = policy.effective["spec"]["podSelector"];
    for (const std::string_view direction : {"Ingress", "Egress"}) {
      if (!isolates(policy, direction)) continue;
      const auto [entry, is_new] = by_selector_.try_emplace(
          {policy.id.ns, selector.hash(), direction}, Isolation{direction});
      entry->second.add(policy);
      if (!is_new) continue;
      for (const Workload* workload :
           world.selected_by(policy.id.ns, selector.exists() ? selector : Node::map({}))) {
        // Network plugins do not apply policies to pods on the host's network.
        if (!workload->is_on_host_network()) isolations_[workload->id()].push_back(&entry->second);
      }
    }
  }
  for (const Object& service : world.of_kind("", "Service")) {
    for (const Workload* workload : backends_of(world, service))
      services_[workload->id()].push_back(&service);
  }
}

std::vector<const Traffic::Isolation*> Traffic::isolations(const Workload& workload,
                                                           std::string_view direction) const {
  const auto found = isolations_.find(workload.id());
  if (found == isolations_.end()) return {};
  std::vector<const Isolation*> all = found->second;
  std::erase_if(all, [direction](const Isolation* one) { return one->direction != direction; });
  return all;
}

Traffic::Peers Traffic::peers(const Workload& workload, std::string_view direction,
                              const Port& port) const {
  const std::vector<const Isolation*> all = isolations(workload, direction);
  Peers widest = all.empty() ? Peers::all : Peers::none;
  for (const Isolation* one : all) widest = std::max(widest, one->peers(workload, port));
  return widest;
}

std::set<Port> Traffic::served_ports(const Workload& workload) const {
  std::set<Port> ports;
  for (const Node& container : workload.containers()) {
    for (const Node& item : container["ports"].items())
      ports.insert(read_port(item, "containerPort"));
  }
  const auto services = services_.find(workload.id());
  if (services == services_.end()) return ports;
  for (const Object* service : services->second) {
    for (const Node& item : service->effective["spec"]["ports"].items()) {
      Port port = read_port(item, "port");
      if (item["targetPort"].exists()) port.number = resolve_port(workload, item["targetPort"]);
      if (port.number != 0) ports.insert(port);
    }
  }
  return ports;
}

std::vector<const Object*> Traffic::policies(const Workload& workload,
                                             std::string_view direction) const {
  std::vector<const Object*> found;
  // A world holds its objects in one array, so their addresses are in the order of their ids.
  for (const Isolation* one : isolations(workload, direction)) {
    const auto added = found.insert(found.end(), one->policies.begin(), one->policies.end());
    std::inplace_merge(found.begin(), added, found.end());
  }
  return found;
}

Reach Traffic::reach(const Workload& workload, std::string_view direction, const Port& port) const {
  const Peers widest = peers(workload, direction, port);
  if (widest == Peers::none) return Reach::nobody;
  return widest == Peers::all ? Reach::everyone : Reach::some;
}

bool Traffic::leaves_namespace(const Workload& workload, const Port& port) const {
  return peers(workload, "Egress", port) >= Peers::beyond_namespace;
}

const Object* blocking_policy(const World& world, const Workload& client, const Workload& server,
                              const Port& port) {
  if (client.is_on_host_network() || server.is_on_host_network()) return nullptr;
  const Object* policy = refusing_policy(world, "Ingress", server, client, port);
  return policy != nullptr ? policy : refusing_policy(world, "Egress", client, server, port);
}

const Object& blamed_policy(const Upgrade& upgrade, std::span<const Object* const> policies) {
  for (const Object* policy : policies) {
    const Object* earlier = upgrade.before().find(policy->id);
    if (earlier == nullptr || earlier->effective["spec"] != policy->effective["spec"])
      return *policy;
  }
  return *policies.front();
}

}  // namespace risk
