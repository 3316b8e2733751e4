#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

struct Port {
  std::int64_t number = 0;
  std::string protocol = "TCP";
  auto operator<=>(const Port&) const = default;
};

/// Reads an item of a Service's or a container's `ports`; `field` holds the number.
Port read_port(const Node& item, std::string_view field);
/// "8080", or "53/UDP".
std::string to_text(const Port& port);

/// The workloads whose pods a Service selects.
std::vector<const Workload*> backends_of(const World& world, const Object& service);

/// Who may use a port, from the least to the most.
enum class Reach { nobody, some, everyone };

/// Which Services and NetworkPolicies select each workload.
class Traffic {
 public:
  explicit Traffic(const World& world);

  /// The ports that its containers declare, and those that Services send to.
  std::set<Port> served_ports(const Workload& workload) const;
  /// The policies that isolate it in one direction, "Ingress" or "Egress".
  std::vector<const Object*> policies(const Workload& workload, std::string_view direction) const;
  /// Who may reach a port of the workload, or for "Egress" whom it may reach on that port.
  Reach reach(const Workload& workload, std::string_view direction, const Port& port) const;
  /// Whether it may reach anything outside its own namespace on that port.
  bool leaves_namespace(const Workload& workload, const Port& port) const;

 private:
  std::span<const Object* const> selecting(const Workload& workload) const;

  std::map<Id, std::vector<const Object*>> selectors_;
};

/// Of some policies in the world after, the first that the upgrade adds or changes, else the first.
const Object& blamed_policy(const Upgrade& upgrade, std::span<const Object* const> policies);

}  // namespace risk
