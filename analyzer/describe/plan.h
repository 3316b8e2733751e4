#pragma once

#include "analyzer/plan/procedure.h"
#include "analyzer/plan/rollback.h"
#include "analyzer/redact/redactor.h"

namespace risk {

/// The steps in order, with the words and commands of whatever starts the upgrade. `rollback` is
/// null if there is no Helm release to go back to.
report::UpgradePlan describe_plan(const Plan& plan, const RollbackForecast* rollback,
                                  const Procedure& procedure, const Redactor& redactor);

report::Rollback describe_rollback(const RollbackForecast& rollback, const Redactor& redactor);

}  // namespace risk
