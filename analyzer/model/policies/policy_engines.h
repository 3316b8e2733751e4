#pragma once

#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// The policies of other admission controllers, as the knowledge describes them, that list
/// something which the upgrade sends or whose pods it starts. We do not evaluate them.
std::vector<Id> foreign_policies_met(const Upgrade& upgrade);

}  // namespace risk
