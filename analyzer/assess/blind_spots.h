#pragma once

#include "analyzer/model/upgrade.h"

namespace risk {

/// What these inputs cannot show, whatever the rules, in sentences.
Strings blind_spots(const Upgrade& upgrade);

}  // namespace risk
