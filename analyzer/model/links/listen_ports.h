#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "analyzer/model/world.h"

namespace risk {

/// The item of a container's `ports` with this name or number; missing if there is none.
const Node& declared_port(const Node& container, const Node& name_or_number);
/// The same in any of its containers.
Node declared_port(const Workload& workload, const Node& name_or_number);

/// The item of `after`'s ports that takes the place of one of `before`'s; missing if none does.
const Node& later_port(const Node& before, const Node& port, const Node& after);

/// A flag or variable that seems to say where a program listens: `--port=80`, `ADDR=:80`.
struct ListenSetting {
  std::string name;
  std::int64_t port;
  Node at;
};

std::vector<ListenSetting> listen_settings(const World& world, const Workload& workload,
                                           const Node& container);
bool listens_on(const std::vector<ListenSetting>& settings, std::int64_t port);

}  // namespace risk
