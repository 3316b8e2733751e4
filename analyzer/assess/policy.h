#pragma once

#include "analyzer/config/config.h"
#include "analyzer/report/report.h"

namespace risk {

/// Applies the config's severity overrides and accepted risks, before findings are grouped.
void apply_policy(const Config& config, report::Release& release);

}  // namespace risk
