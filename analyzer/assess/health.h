#pragma once

#include <span>

#include "analyzer/check/rule.h"

namespace risk {

/// What `verify` would fail on before this upgrade, as at most one sentence. It holds only names
/// and counts.
Strings remarks_on_health(const Upgrade& upgrade, std::span<const Rule* const> rules);

}  // namespace risk
