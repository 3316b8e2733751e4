#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/kube/id.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// An operand or a flag of a command that the user gave, not yet quoted or redacted.
struct CommandArgument {
  std::string flag;                  ///< Without its dashes; empty for an operand.
  std::optional<std::string> value;  ///< Nothing for a switch.
  /// If set, this shell variable stands for the value, which is secret or cannot be given twice.
  std::string variable;
};
using ArgumentList = std::vector<CommandArgument>;

/// How a person reaches the cluster and starts the upgrade, from which a plan gets its commands.
/// If it says nothing, starting the upgrade is a step with no command.
struct Procedure {
  std::string helm = "helm";
  Strings own_program = {"helm-risk"};

  // The cluster.
  bool is_live = false;
  std::string context;
  std::string kubeconfigs;  ///< KUBECONFIG, if it lists several files, which no flag can.
  ArgumentList kubectl_flags;
  ArgumentList helm_flags;

  // With Helm.
  ArgumentList command;  ///< All that follows `helm`, but for the cluster and the namespace.
  ArgumentList chart;    ///< As `helm show` takes it.
  std::optional<std::int64_t> deployed_revision;

  // From a repository.
  bool is_merged = false;      ///< Whether merging the change is what starts the upgrade.
  std::optional<Id> resource;  ///< The HelmRelease, Kustomization or Application that exists now.
  Node automated_sync;         ///< Of an Application; missing if it is synced by hand.
};

}  // namespace risk
