#pragma once

#include <set>
#include <span>

#include "analyzer/assess/assess.h"

namespace risk {

/// An upgrade that nobody has proposed, but that the rules can judge like any other: the one that
/// follows a plan's steps, or the rollback of one.
class Scenario {
 public:
  /// The same upgrade again.
  explicit Scenario(const Upgrade& upgrade);
  /// The rollback, once all has been written but the `refused` objects.
  static Scenario rollback_of(const Upgrade& upgrade, const std::set<Id>& refused);

  /// Changes the cluster as the edits' commands would. `world` is the cluster as it was last
  /// judged.
  void carry_out(std::span<const ClusterEdit> edits, const World& world);

  const Inputs& inputs() const { return inputs_; }
  const Sides& sides() const { return sides_; }

 private:
  Scenario(Inputs inputs, Sides sides);

  void carry_out(const ClusterEdit& edit, const World& world);
  void remove(const std::set<Id>& ids);
  void orphan(const std::set<Id>& ids);
  void patch(const ClusterEdit& edit, const World& world);
  void add_to_cluster(Object object);

  Inputs inputs_;  ///< Its manifests are not read: `sides_` has them.
  Sides sides_;
};

}  // namespace risk
