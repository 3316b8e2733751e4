#include "analyzer/model/pods/running.h"

#include <algorithm>

#include "analyzer/model/owners.h"
#include "analyzer/model/pods/scaling.h"

namespace risk {
namespace {

/// The chain ends at the release's own object, whatever may own that.
Id top_controller(const World& world, const Object& pod) {
  constexpr int longest_chain = 8;
  const Object* object = &pod;
  for (int step = 0; step < longest_chain && object->lifecycle == Lifecycle::outside; ++step) {
    const std::optional<Id> owner = controller_of(*object);
    if (!owner) break;
    object = world.find(*owner);
    if (object == nullptr) return *owner;
  }
  return object->id;
}

}  // namespace

RunningPods::RunningPods(const World& world) {
  for (const Object& pod : world.of_kind("", "Pod")) {
    if (pod.live.exists() && !has_finished(pod) && !is_terminating(pod))
      pods_[top_controller(world, pod)].push_back(&pod);
  }
}

std::span<const Object* const> RunningPods::of(const Id& top) const {
  const auto found = pods_.find(top);
  if (found == pods_.end()) return {};
  return found->second;
}

std::vector<const Workload*> live_workloads(const World& world) {
  std::vector<const Workload*> found;
  for (const Workload& workload : world.workloads()) {
    if (workload.object.lifecycle == Lifecycle::managed && workload.object.live.exists())
      found.push_back(&workload);
  }
  return found;
}

std::optional<std::int64_t> wanted_pods(const World& world, const Workload& workload) {
  const Object& object = workload.object;
  if (object.id.is("", "Pod")) return object.live["status"]["phase"].text() == "Succeeded" ? 0 : 1;
  if (object.id.is("apps", "DaemonSet"))
    return object.live["status"]["desiredNumberScheduled"].integer_or(0);
  if (!is_one_of(object.id.group, {"", "apps"})) return std::nullopt;
  const std::int64_t live = workload.replicas().value_or(0);
  if (autoscaler_of(world, object.id) != nullptr || lends_its_pods(world, object.id)) return live;
  return std::max(live, object.declared["spec"]["replicas"].integer_or(0));
}

const Node& condition_of(const Object& object, std::string_view type) {
  return object.live["status"]["conditions"].item_with("type", type);
}

bool is_ready(const Object& pod) { return condition_of(pod, "Ready")["status"].text() == "True"; }

bool is_terminating(const Object& object) {
  return object.live["metadata"]["deletionTimestamp"].exists();
}

}  // namespace risk
