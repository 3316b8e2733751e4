#pragma once

#include <set>
#include <string>
#include <vector>

#include "analyzer/knowledge/knowledge.h"
#include "analyzer/kube/manifest.h"
#include "analyzer/source/cluster/discovery.h"

namespace risk {

struct Listing {
  ServedKind kind;  ///< In the version to ask for.
  bool everywhere = false;
};

/// What to read of a cluster: no more than the rules need.
struct ReadingPlan {
  std::vector<Listing> listings;
  /// Where a kind is listed unless it is listed everywhere, or if that is forbidden.
  std::set<std::string> namespaces;
  /// CRDs are too large to list when their names are known.
  std::set<std::string> definitions;

  /// Widens the listing if the kind is there already.
  void add(const ServedKind& kind, bool everywhere);
};

/// For one upgrade.
ReadingPlan plan_for_release(const ClusterApis& cluster, const std::string& ns,
                             const Manifest& old_side, const Manifest& new_side,
                             const Knowledge& knowledge);

/// For how a release runs: its own objects, and what controllers make of them.
ReadingPlan plan_for_status(const ClusterApis& cluster, const std::string& ns,
                            const Manifest& manifest, const Knowledge& knowledge);

/// For upgrades that are not yet known: in these namespaces, or in all that may be read.
ReadingPlan plan_for_any_release(const ClusterApis& cluster, const Strings& namespaces,
                                 bool everywhere, const Knowledge& knowledge);

/// Adds the kinds that the CRDs among these objects define, in all namespaces or in the plan's.
void add_defined_kinds(ReadingPlan& plan, const ClusterApis& cluster, const Manifest& objects,
                       bool everywhere);

}  // namespace risk
