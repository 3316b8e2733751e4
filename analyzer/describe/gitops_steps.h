#pragma once

#include <optional>

#include "analyzer/describe/commands.h"
#include "analyzer/report/report.h"

namespace risk {

/// A controller would undo the plan's remedies, or start the upgrade before they are done. So it is
/// held still until the change is merged.
struct GitOpsSteps {
  std::vector<report::PlanStep> suspend;
  std::vector<report::PlanStep> deploy;
  std::vector<report::PlanStep> verify;
};

/// Nothing unless Flux or Argo CD deploys the release.
std::optional<GitOpsSteps> gitops_steps(const Procedure& procedure, Commands& commands);

}  // namespace risk
