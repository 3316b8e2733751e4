#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/kube/extensions.h"
#include "analyzer/kube/object.h"

namespace risk {

/// One view of everything that runs pods, over its effective tree.
struct Workload {
  const Object& object;
  Node pod;  ///< The pod template; for a bare Pod, the Pod.

  const Id& id() const { return object.id; }
  const Node& spec() const { return pod["spec"]; }
  const Node& labels() const { return pod["metadata"]["labels"]; }

  std::vector<Node> containers() const;  ///< With the init containers, which come last.
  const Node& container(std::string_view name) const;
  const Node& claim_templates() const;
  std::vector<Node> volumes() const;  ///< Without those that a claim template replaces.
  Id account() const;
  bool is_on_host_network() const { return spec()["hostNetwork"].boolean_or(false); }

  /// Nothing for kinds that have no count, such as a DaemonSet.
  std::optional<std::int64_t> replicas() const;
  /// False for Jobs and CronJobs, whose pods end.
  bool keeps_running() const;
};

std::optional<Workload> as_workload(const Object& object, const Extensions& extensions);

/// The container of `after` that takes the place of this one of `before`: the one of the same name,
/// else a newcomer with the same image repository, else the only one. Missing if there is none.
Node matching_container(const Workload& before, const Node& container, const Workload& after);

/// Whether a live Pod or Job has run to its end, well or not.
bool has_finished(const Object& object);

/// What keeps a workload from replacing its pods, all of them or those below a partition.
struct RolloutPause {
  std::string reason;
  Node at;
};
std::optional<RolloutPause> rollout_pause_of(const Workload& workload);

}  // namespace risk
