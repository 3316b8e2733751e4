#pragma once

#include <string>

#include "analyzer/base/text.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// How to get past an update that the API server refuses, by letting Helm create the object anew.
struct Replacement {
  std::string advice;
  Strings commands;  ///< To run before the upgrade. None where a deletion could lose something.
};

/// For a write that has a `current`.
Replacement plan_replacement(const Write& write, const Upgrade& upgrade);

}  // namespace risk
