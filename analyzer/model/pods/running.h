#pragma once

#include <map>
#include <span>
#include <vector>

#include "analyzer/model/world.h"

namespace risk {

/// The pods of a snapshot that have neither ended nor been told to stop, by what keeps them going.
class RunningPods {
 public:
  explicit RunningPods(const World& world);

  /// Those at the end of this object's chain of controllers; for a bare Pod, the Pod itself.
  std::span<const Object* const> of(const Id& top) const;
  const std::map<Id, std::vector<const Object*>>& all() const { return pods_; }

 private:
  std::map<Id, std::vector<const Object*>> pods_;
};

/// The release's workloads that the cluster has.
std::vector<const Workload*> live_workloads(const World& world);

/// How many pods a live workload should have: at least what its manifest states, unless something
/// else decides that. Nothing for kinds whose pods we cannot count.
std::optional<std::int64_t> wanted_pods(const World& world, const Workload& workload);

/// The item of `status.conditions`; missing if there is none.
const Node& condition_of(const Object& object, std::string_view type);
bool is_ready(const Object& pod);
bool is_terminating(const Object& object);

}  // namespace risk
