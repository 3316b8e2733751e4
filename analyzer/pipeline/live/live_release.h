#pragma once

#include "analyzer/pipeline/live/proposals.h"

namespace risk {

/// A release in its cluster.
struct LiveRelease {
  Target target;  ///< All but the apply method.
  ClusterApis cluster;
  std::vector<HistoryEntry> history;
  std::string context;
};

LiveRelease find_release(const LiveCommand& command);

/// As Inputs has them.
std::vector<StoredRevision> read_other_revisions(const LiveCommand& command,
                                                 const LiveRelease& release);

/// A proposal without its parts. `inherited` is the method that Helm 4 uses unless it is told
/// otherwise.
Proposal live_proposal(const LiveCommand& command, const LiveRelease& release,
                       ApplyMethod inherited);

}  // namespace risk
