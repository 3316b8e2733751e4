#pragma once

#include <map>
#include <set>

#include "analyzer/source/gitops/release_spec.h"

namespace risk::repo {

/// Names a release or an ApplicationSet in the trails of what descends from it.
std::string step_of(const ReleaseSpec& spec);

/// Which release or ApplicationSet of one revision makes which, each by its step.
struct Lineage {
  /// Whether the object that defines a child is deleted.
  struct Link {
    std::string parent;                        ///< Empty for a root.
    Pruning if_dropped = Pruning::automatic;   ///< When the parent stays, but no longer makes it.
    Pruning with_parent = Pruning::automatic;  ///< When the parent itself is deleted.
  };

  std::map<std::string, Link> links;
  std::set<std::string> rendered;  ///< The parents whose children are all found.

  bool is_parent(const std::string& step) const;
  /// Whether the definition of one that `later` no longer has is deleted from the cluster.
  Pruning removal_of(const std::string& step, const Lineage& later) const;
};

}  // namespace risk::repo
