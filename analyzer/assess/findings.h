#pragma once

#include <span>
#include <vector>

#include "analyzer/check/rule.h"

namespace risk {

/// A finding with its rule, and with its severity set.
struct Found {
  const Rule* rule;
  Finding finding;

  bool is_rejection() const {
    return rule->id.starts_with("apply/") && finding.severity == Severity::error &&
           !finding.unchecked;
  }
};

/// Runs transitions on the upgrade, and invariants on both worlds to keep what the upgrade brings.
std::vector<Found> run_rules(const Upgrade& upgrade, std::span<const Rule* const> rules);

}  // namespace risk
