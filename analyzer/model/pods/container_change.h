#pragma once

#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// Whether two containers run the same program. A move to another registry does not change that.
bool runs_same_image(const Node& before, const Node& after);

/// One container of the release on both sides.
struct ContainerChange {
  const WorkloadChange& workload;
  Node before;
  Node after;

  const Id& id() const { return workload.after.id(); }
  std::string name() const { return std::string(after["name"].text()); }

  bool same_image() const { return runs_same_image(before, after); }
  /// False for an init container that ends before the others start.
  bool keeps_running() const;
};

/// The containers of every workload whose pod template changes.
struct ContainerChanges {
  explicit ContainerChanges(const Upgrade& upgrade);
  std::vector<ContainerChange> all;
};

inline const std::vector<ContainerChange>& container_changes(const Upgrade& upgrade) {
  return upgrade.derived<ContainerChanges>().all;
}

}  // namespace risk
