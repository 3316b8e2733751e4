#pragma once

#include <vector>

#include "analyzer/pipeline/values/rendering.h"

namespace risk {

/// The lists and texts of the user's that were made from a default which the new chart changes.
/// Helm replaces those whole, so the change does not reach the release.
std::vector<ValuesKey> find_stale_copies(const Rendering& before, const Rendering& after);

}  // namespace risk
