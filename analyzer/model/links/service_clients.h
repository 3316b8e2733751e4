#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <vector>

#include "analyzer/model/links/traffic.h"

namespace risk {

/// The workloads that have a Service's address in their flags, variables or mounted ConfigMaps.
class ServiceClients {
 public:
  explicit ServiceClients(const World& world);

  /// With a port, only those whose address states or implies it.
  std::vector<Id> of(const Id& service, const std::optional<Port>& port) const;

 private:
  struct Client {
    Id workload;
    std::optional<std::int64_t> port;
  };

  std::map<Id, std::vector<Client>> clients_;
};

}  // namespace risk
