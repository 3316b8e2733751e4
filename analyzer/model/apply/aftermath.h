#pragma once

#include <set>
#include <string>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// Something that works before and after the upgrade, but not when it is left half applied.
struct Breakage {
  std::string sentence;
  Id victim;
  Id cause;  ///< The rejected object without which it would work.
};

/// What Helm leaves broken when the API server refuses these objects. A failed create stops the
/// upgrade at once; a failed update only skips the deletions.
std::vector<Breakage> aftermath(const Upgrade& upgrade, const std::set<Id>& rejected);

}  // namespace risk
