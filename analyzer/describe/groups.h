#pragma once

#include <span>

#include "analyzer/check/rule.h"
#include "analyzer/report/report.h"

namespace risk {

/// Sorts the findings, and turns the cause in each one's `group` into a number that it shares with
/// those that people should read as one entry.
void group_findings(report::Release& release, std::span<const Rule* const> rules,
                    Operation operation);

}  // namespace risk
