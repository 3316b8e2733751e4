#pragma once

#include "analyzer/pipeline/parts/parts.h"
#include "analyzer/pipeline/proposal.h"
#include "analyzer/source/cluster/cluster.h"

namespace risk {

/// What `helm upgrade` and `helm rollback` have in common. The proposals refer to it.
struct LiveCommand {
  const Helm& helm;
  const Kubectl& kubectl;
  Target target;  ///< What the flags say. The namespace and the versions come from Helm and the
                  ///< cluster.
  std::optional<ApplyMethod> server_side;  ///< Helm 4's flag; nothing for "auto".
  bool asks_server = false;                ///< --server-dry-run.
  Procedure procedure;                     ///< Without the cluster.
  Progress progress = [](std::string_view /*activity*/) {};
};

/// `may_install` is --install.
Proposal propose_upgrade(const LiveCommand& command, UpgradeChart chart, bool may_install);

/// As for Helm, revision 0 means the one before the last.
Proposal propose_rollback(const LiveCommand& command, std::int64_t revision);

}  // namespace risk
