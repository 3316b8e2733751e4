#pragma once

#include <optional>
#include <vector>

#include "analyzer/assess/findings.h"

namespace risk {

/// The apply method that the flags or the snapshot's managedFields show, if they do.
std::optional<ApplyMethod> known_method(const Target& target, const Sides& sides);

/// Whether the two methods leave the cluster in the same state.
bool same_outcome(const Upgrade& client, const Upgrade& server);

/// For an unknown method. What holds under one method only is unproven and names it,
/// unless the upgrade fails either way, or the one refuses an object that the other never sends.
std::vector<Found> combine_methods(const Upgrade& client_side_upgrade, std::vector<Found> client,
                                   std::vector<Found> server);

}  // namespace risk
