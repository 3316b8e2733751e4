#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// A container of a workload or a hook, and what it replaces.
struct StartedContainer {
  Workload workload;
  Node container;
  std::optional<Workload> former_workload;  ///< Nothing if the workload is new.
  Node former;                              ///< Missing if the container is.
  /// Whether more than its image changes: itself, the pod around it, or a file or variable of its.
  bool is_reconfigured;

  const Id& id() const { return workload.id(); }
  std::string name() const { return std::string(container["name"].text()); }
  bool same_image() const;
};

/// The containers of the release that are new or change in any of those ways. Unlike
/// ContainerChanges it has hooks and newcomers, for faults that a container has by itself.
struct StartedContainers {
  explicit StartedContainers(const Upgrade& upgrade);
  std::vector<StartedContainer> all;
};

/// Its `command` and `args` as one line.
std::string command_line(const Node& container);

}  // namespace risk
