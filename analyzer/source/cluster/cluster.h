#pragma once

#include <functional>
#include <string_view>

#include "analyzer/model/snapshot.h"
#include "analyzer/source/cluster/reading_plan.h"

namespace risk {

/// Told what is being read; any thread may call it.
using Progress = std::function<void(std::string_view)>;

/// Takes a snapshot through `kubectl get`. What the user may not list is left out of its coverage
/// and named in `unchecked`; any other failure is a ToolError.
Snapshot read_cluster(const Kubectl& kubectl, const ClusterApis& cluster, const ReadingPlan& plan,
                      const Progress& progress);

/// Adds what a later reading found.
void add_reading(Snapshot& snapshot, const Snapshot& more);

}  // namespace risk
