#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/world.h"

namespace risk {

/// A host name in a container's settings, read as that of a Service.
struct Address {
  Id service;
  std::string pod;                   ///< Of POD.SERVICE.NAMESPACE.svc.
  std::optional<std::int64_t> port;  ///< Stated, or implied by the scheme.
  bool is_qualified = false;  ///< It has ".svc", and so cannot be a host outside the cluster.
  bool is_partial = false;    ///< A variable or a placeholder fills in some of the name.
  std::string setting;        ///< The flag or variable that holds it; empty in a file.
  Node at;                    ///< Missing in a file.
};

/// In its flags, variables and mounted ConfigMaps.
std::vector<Address> addresses_of(const World& world, const Workload& workload,
                                  const Node& container);

}  // namespace risk
