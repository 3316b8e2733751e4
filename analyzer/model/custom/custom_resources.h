#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analyzer/kube/expressions/values.h"
#include "analyzer/kube/schema/crd/fault.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// What the schema in force makes of a custom resource that Helm sends.
struct CustomVerdict {
  const Object& resource;
  const Object& crd;
  crd_schema::Faults invalid;
  crd_schema::Faults immutable;  ///< Changes that a transition rule refuses.
  crd_schema::Faults dropped;    ///< Unknown fields that a client-side apply loses.
  /// The chart has a newer CRD under `crds/`, and no snapshot shows which one the cluster has.
  bool crd_in_doubt = false;
};

/// `upgrade.derived<CustomResources>()`.
struct CustomResources {
  explicit CustomResources(const Upgrade& upgrade);

  std::vector<CustomVerdict> verdicts;
  /// What leaves some rule neither true nor false, and the kinds whose rules those are.
  std::map<std::string, std::set<std::string>> unknown_rules;
};

/// Hides from CEL the texts that only stand in for a value.
Sight sight_of_real_values();

/// Whether an object's group is none of Kubernetes' own.
bool is_custom(const Id& id);

/// Whether the chart ships another CRD under `crds/` than this one, which no snapshot confirms.
bool may_be_updated_by_hand(const Upgrade& upgrade, const Object& crd);

/// Whether the cluster serves a custom resource's kind and version, given the CRD that it is known
/// to have for it, if any.
Presence served(const World& world, const Object& resource, const Object* crd);

}  // namespace risk
