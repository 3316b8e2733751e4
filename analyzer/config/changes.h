#pragma once

#include "analyzer/config/config.h"

namespace risk {

/// A sentence for each edit of the config that can let more through the gate, for reviewers.
Strings gate_changes(const Config& before, const Config& after);

}  // namespace risk
