#pragma once

#include "analyzer/check/remedy.h"
#include "analyzer/check/text.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// How to get past an update that the API server refuses, by having the object created anew.
struct Replacement {
  Text advice;
  Remedies remedies;  ///< None where a deletion could lose something.
};

/// For a write that has a `current`.
Replacement plan_replacement(const Write& write, const Upgrade& upgrade);

/// Deletes an object of the cluster that the engine then creates again. None if that could lose
/// something: data, a generated value, an address, or what a custom resource stands for.
Remedies safe_removal(const Object& object, const Upgrade& upgrade);

/// The same for an object that nothing replaces, so that a workload's pods go too.
Remedies final_removal(const Object& object, const Upgrade& upgrade);

/// Whether `kubectl rollout restart` replaces its pods.
bool can_restart(const Workload& workload);

}  // namespace risk
