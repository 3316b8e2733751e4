#include "analyzer/pipeline/snapshot/live_objects.h"

#include "analyzer/base/parallel.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/defaults/normalize.h"
#include "analyzer/pipeline/snapshot/touched.h"

namespace risk {

void add_live_objects(const Proposal& proposal, const Extensions& extensions, Inputs& inputs) {
  SnapshotIndex::Numbers touched;
  if (proposal.saved && proposal.saved->size() > 0) {
    std::vector<Node> values;
    for (const auto* parts : {&proposal.old_parts, &proposal.new_parts}) {
      for (const Part& part : *parts) values.push_back(part.values);
    }
    touched = touched_objects(*proposal.saved, inputs, values, extensions);
  }
  const KubeVersion version = inputs.target.kube_version.value_or(
      inputs.live.kube_version.value_or(newest_known_version()));
  std::vector<Object>& objects = inputs.live.objects;
  const std::size_t known = objects.size();
  objects.resize(known + touched.size());
  const auto prepare = [&](std::size_t place) {
    if (place >= known) {
      objects[place] = proposal.saved->normalized(touched[place - known], version);
    } else if (objects[place].live.exists()) {
      objects[place].effective = normalize(objects[place].live, version);
    }
  };
  parallel_for(objects.size(), prepare);
}

}  // namespace risk
