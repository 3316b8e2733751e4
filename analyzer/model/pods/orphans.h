#pragma once

#include <optional>
#include <vector>

#include "analyzer/model/sides.h"
#include "analyzer/model/world.h"

// People delete a workload by hand to get past an immutable field. Its pods and claims can outlive
// it, and the upgrade then meets them just as it would have met the workload.
namespace risk {

/// On the pods of a DaemonSet.
constexpr std::string_view generation_label = "pod-template-generation";

struct Remnant {
  /// As the old manifest has it, with `is_remnant` set, and no replicas if only claims are left.
  Object workload;
  /// Its pods or ReplicaSets, with the workload for an owner in `effective`.
  std::vector<Object> orphans;
};

/// For an object of the old manifest that the cluster lacks. Nothing if it has left nothing.
std::optional<Remnant> remnant_of(const Object& deleted, const Sides& sides,
                                  const Setting& setting);

/// The orphans of such a workload in the world before.
std::vector<const Object*> orphans_of(const World& world, const Workload& remnant);

}  // namespace risk
