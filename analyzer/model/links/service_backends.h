#pragma once

#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// A Service on both sides that selected some workload before, and the workloads that it selects.
/// Labels that controllers put on single pods are taken to match.
struct BackendChange {
  const Object& before;
  const Object& after;
  std::vector<const Workload*> former;   ///< In the world before.
  std::vector<const Workload*> later;    ///< In the world after.
  std::vector<const Workload*> running;  ///< In the world before, under the new selector.
};

/// Those in which the Service or one of the workloads changes, outside the release too.
struct BackendChanges {
  explicit BackendChanges(const Upgrade& upgrade);
  std::vector<BackendChange> all;
};

}  // namespace risk
