#include "analyzer/model/pods/container_change.h"

#include "analyzer/kube/fields/image.h"

namespace risk {

bool runs_same_image(const Node& before, const Node& after) {
  const Image first = parse_image(before["image"].text());
  const Image second = parse_image(after["image"].text());
  const bool other_digest =
      !first.digest.empty() && !second.digest.empty() && first.digest != second.digest;
  return first.name() == second.name() && first.tag == second.tag && !other_digest;
}

bool ContainerChange::keeps_running() const {
  return after["restartPolicy"].text() == "Always" ||
         workload.after.spec()["containers"].item_with("name", name()).exists();
}

ContainerChanges::ContainerChanges(const Upgrade& upgrade) {
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (change.before.pod == change.after.pod) continue;
    for (const Node& container : change.before.containers()) {
      const Node successor = matching_container(change.before, container, change.after);
      if (successor.exists()) all.push_back({change, container, successor});
    }
  }
}

}  // namespace risk
