#pragma once

#include "analyzer/check/remedy.h"
#include "analyzer/model/world.h"

namespace risk {

/// A StatefulSet's claim template counts only for new claims, so those that exist are grown by
/// hand.
struct ClaimGrowth {
  Remedies remedies;
  Text obstacle;  ///< Why one of them cannot grow, as a clause; then there are no remedies.
};

Remedy growth_of(const std::vector<Id>& claims, const Quantity& size);

ClaimGrowth plan_claim_growth(const Workload& set, const Node& new_templates, const World& world);

}  // namespace risk
