#pragma once

#include <map>
#include <set>
#include <span>
#include <vector>

#include "analyzer/model/inputs.h"

namespace risk {

/// One manifest with its namespaces resolved. Its objects have `effective` set to the normalized
/// form of what is declared.
struct Side {
  std::vector<Object> objects;   ///< Sorted by id; of an object that is rendered twice, the last.
  std::vector<Object> shadowed;  ///< Other copies: earlier ones, and hooks beside an ordinary one.

  const Object* find(const Id& id) const { return find_sorted(objects, id); }
  std::span<const Object> copies_of(const Id& id) const;  ///< Those in `shadowed`.
};

/// The two manifests, and which object of one takes the place of which of the other.
struct Sides {
  Side old_side;
  Side new_side;
  Side cluster;  ///< The snapshot; `effective` is the normalized form of what is live.
  /// The objects of the old side that another release declares too, and that one's name.
  std::map<Id, std::string> shared_with;
  std::map<Id, Id> renamed_to;  ///< Also moves, and workloads that change their kind.
  std::map<Id, Id> renamed_from;
  std::vector<Side> other_revisions;  ///< As in Inputs.
  /// Workloads that a plan has deleted without their pods, whether the snapshot shows those or not.
  std::set<Id> orphaned;

  /// Both give the id itself if it is not renamed.
  const Id& former_id(const Id& id) const;
  const Id& later_id(const Id& id) const;

  bool is_install() const { return old_side.objects.empty(); }
  /// Whether the two manifests differ at all. Some harm comes with every upgrade, however small.
  bool differ() const;
};

Sides pair_sides(const Inputs& inputs, const KubeVersion& version);

}  // namespace risk
