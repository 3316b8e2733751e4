#pragma once

#include "analyzer/pipeline/proposal.h"

namespace risk {

/// Adds what the release touches of the proposal's snapshot, and normalizes all live objects, so
/// that no later assessment has to.
void add_live_objects(const Proposal& proposal, const Extensions& extensions, Inputs& inputs);

}  // namespace risk
