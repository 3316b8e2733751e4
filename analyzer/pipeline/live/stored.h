#pragma once

#include "analyzer/pipeline/live/proposals.h"

// Proposals that are made of stored revisions alone, and render nothing.
namespace risk {

/// The last revision, and the cluster as it is now.
Proposal propose_verification(const LiveCommand& command);

}  // namespace risk
