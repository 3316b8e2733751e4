#pragma once

#include <vector>

#include "analyzer/assess/findings.h"

namespace risk {

/// Adds to the rejections what the part of the upgrade that is applied leaves behind.
void explain_rejections(const Upgrade& upgrade, std::vector<Found>& found);

}  // namespace risk
