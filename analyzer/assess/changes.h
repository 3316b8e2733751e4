#pragma once

#include <vector>

#include "analyzer/assess/shown_fields.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// What the upgrade does to each object of the release, in the order of kinds and names.
std::vector<report::Change> list_changes(const Upgrade& upgrade, const FieldFilter& filter);

}  // namespace risk
