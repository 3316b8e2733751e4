#pragma once

#include <span>

#include "analyzer/check/rule.h"
#include "analyzer/config/config.h"
#include "analyzer/model/inputs.h"
#include "analyzer/report/report.h"
#include "analyzer/yaml/json.h"

namespace risk {

/// The whole analysis of one release. It does no I/O, and the same inputs give the same result.
report::Release assess(const Inputs& inputs, std::span<const Rule* const> rules,
                       const Config& config, Secrets secrets = Secrets::masked);

}  // namespace risk
