#pragma once

#include "analyzer/assess/findings.h"
#include "analyzer/config/config.h"

namespace risk {

/// Applies the config's severity overrides and accepted risks. Gives remarks on the entries that
/// should be looked at.
Strings apply_policy(const Config& config, const Upgrade& upgrade,
                     std::span<const Rule* const> rules, std::vector<Found>& found);

}  // namespace risk
