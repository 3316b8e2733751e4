#pragma once

#include "analyzer/pipeline/live/proposals.h"

// Proposals that are made of stored revisions alone, and render nothing.
namespace risk {

/// The last revision, and the cluster as it is now.
Proposal propose_verification(const LiveCommand& command);

/// The step from one revision to another, by default the last, without the cluster's objects.
Proposal propose_revisions(const LiveCommand& command, std::int64_t from,
                           std::optional<std::int64_t> to);

}  // namespace risk
