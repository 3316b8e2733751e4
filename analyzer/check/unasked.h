#pragma once

#include "analyzer/base/severity.h"
#include "analyzer/model/intent.h"

namespace risk {

/// For a change that is sound if it is meant: a note if the values ask for it, else a warning.
inline Severity warning_if_unasked(const Upgrade& upgrade) {
  return only_values_change(upgrade) ? Severity::note : Severity::warning;
}

}  // namespace risk
