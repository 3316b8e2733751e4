#pragma once

#include <map>
#include <span>
#include <vector>

#include "analyzer/model/upgrade.h"

namespace risk {

/// One thing that Helm does to the cluster.
struct Step {
  enum class Phase { pre_hooks, writes, deletions, post_hooks };
  enum class Action { create, update, skip, remove };  ///< Skip: Helm finds nothing to patch.

  Phase phase;
  Action action;
  const Object& object;
  const Write* write = nullptr;  ///< Null for hooks and deletions.
  std::size_t moment = 0;        ///< How many steps come before it.

  bool sends() const { return action == Action::create || action == Action::update; }
};

/// The cluster at each moment between the worlds before and after: `upgrade.derived<Timeline>()`.
class Timeline {
 public:
  explicit Timeline(const Upgrade& upgrade);

  std::span<const Step> steps() const { return steps_; }
  /// The steps that touch an object, in order.
  std::vector<const Step*> steps_of(const Id& id) const;

  /// The object as it is when this many steps are done.
  const Object* find(const Id& id, std::size_t moment) const;
  /// What the upgrade has yet to create counts as absent.
  Presence presence(const Id& id, std::size_t moment) const;

 private:
  void add(Step step);
  void add_hooks(const Upgrade& upgrade, Step::Phase phase);
  const Step* latest(const Id& id, std::size_t moment) const;

  const World& before_;
  std::vector<Step> steps_;
  std::map<Id, std::vector<std::size_t>> moments_;
};

}  // namespace risk
