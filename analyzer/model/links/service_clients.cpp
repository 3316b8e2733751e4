#include "analyzer/model/links/service_clients.h"

#include <set>

#include "analyzer/model/links/addresses.h"

namespace risk {

ServiceClients::ServiceClients(const World& world) {
  for (const Workload& workload : world.workloads()) {
    for (const Node& container : workload.containers()) {
      for (const Address& address : addresses_of(world, workload, container))
        clients_[address.service].push_back({workload.id(), address.port});
    }
  }
}

std::vector<Id> ServiceClients::of(const Id& service, const std::optional<Port>& port) const {
  const auto found = clients_.find(service);
  if (found == clients_.end()) return {};
  std::set<Id> workloads;
  for (const Client& client : found->second) {
    if (!port || client.port == port->number) workloads.insert(client.workload);
  }
  return {workloads.begin(), workloads.end()};
}

}  // namespace risk
