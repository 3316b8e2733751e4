#pragma once

#include "analyzer/check/rule.h"
#include "analyzer/model/policies/denials.h"

namespace risk {

/// ", unless ..." for a denial that is in doubt; else empty.
Text reservation_about(const Denial& denial);

/// One line for each thing that keeps some policies from being evaluated. `of` says for what.
Findings unchecked_policies(const OpenPolicies& open, Wording of);

}  // namespace risk
