#pragma once

#include <optional>

#include "analyzer/plan/plan.h"

namespace risk {

/// What `helm rollback` would do after the upgrade and its plan.
class RollbackForecast {
 public:
  /// All three must outlive it.
  RollbackForecast(const Assessment& assessment, const Plan& plan, const Config& config);

  /// Whether there is a Helm release to go back to.
  static bool applies_to(const Upgrade& upgrade);

  /// The steps that the rollback needs. They cost more simulations, so they are made on demand.
  Plan plan() const { return {rollback_, config_}; }
  /// Those that also hold if it comes moments after a failed upgrade.
  std::vector<RollbackFault> faults_on_failure() const;

  report::RollbackVerdict verdict = report::RollbackVerdict::works;
  Texts reasons;  ///< The gravest first. They speak of the rollback as "the upgrade", as rules do.

 private:
  void judge();
  void add_doubts(const Assessment& forward);

  const Upgrade& forward_;
  const Config& config_;
  std::vector<const Rule*> rules_;
  Scenario scenario_;
  Assessment rollback_;
};

}  // namespace risk
