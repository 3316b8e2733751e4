#pragma once

#include "analyzer/pipeline/pipeline.h"
#include "analyzer/pipeline/repository/search.h"
#include "analyzer/pipeline/snapshot/snapshot_index.h"
#include "analyzer/report/shard.h"

namespace risk::repo {

struct FleetOptions {
  SearchOptions search;
  SavedSnapshot live;  ///< For the releases that name no snapshot of their own.
  report::Shard shard;
  std::size_t jobs = 1;
};

/// Finds the releases that differ between the revisions, and sends each through the pipeline. One
/// that cannot be analysed comes back with its error, so that it hides no other.
report::Report judge_fleet(const Repository& repository, const Comparison& trees,
                           const Configs& configs, const FleetOptions& options,
                           const Pipeline& pipeline);

}  // namespace risk::repo
