#pragma once

#include <set>
#include <string>

#include "analyzer/model/upgrade.h"

namespace risk {

/// What appears at run time without being in the manifest: `upgrade.derived<Creators>()`.
class Creators {
 public:
  explicit Creators(const Upgrade& upgrade);

  /// Whether some object asks a controller for it, as a Certificate does for its Secret and a
  /// StatefulSet for its claims, or a hook of this upgrade is it.
  bool will_create(const Id& id) const;
  /// The same, or a hint of it: the new release has the name in a container's command line or
  /// environment, in a script, or in a role's `resourceNames`.
  bool seems_to_create(const Id& id) const;

 private:
  std::set<Id> ordered_;
  std::set<Id> claim_stems_;  ///< Claims of StatefulSets, without the ordinal.
  std::set<std::string, std::less<>> mentioned_;
};

}  // namespace risk
