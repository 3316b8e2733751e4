#include "analyzer/source/gitops/argocd/lineage.h"

#include <algorithm>

namespace risk::repo {

std::string step_of(const ReleaseSpec& spec) {
  return spec.cluster.empty() ? spec.key : say("{} for {}", spec.key, spec.cluster);
}

bool Lineage::is_parent(const std::string& step) const {
  return std::ranges::any_of(links, [&](const auto& link) { return link.second.parent == step; });
}

Pruning Lineage::removal_of(const std::string& step, const Lineage& later) const {
  Pruning removal = Pruning::automatic;
  std::set<std::string> passed;
  for (auto link = links.find(step); link != links.end() && passed.insert(link->first).second;
       link = links.find(link->second.parent)) {
    const auto& [parent, if_dropped, with_parent] = link->second;
    if (parent.empty() || later.links.contains(parent)) return std::max(removal, if_dropped);
    removal = std::max(removal, with_parent);
  }
  return removal;
}

}  // namespace risk::repo
