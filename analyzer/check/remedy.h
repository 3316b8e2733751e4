#pragma once

#include <string>
#include <utility>
#include <vector>

#include "analyzer/check/text.h"
#include "analyzer/kube/id.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// One change that a person makes to the cluster. Both its command and its simulated effect come
/// from this. The command is printed unmasked, so it may hold names, labels and constants, but no
/// other value of the input.
struct ClusterEdit {
  enum class Action {
    remove,
    orphan,    ///< Deletes the object, and leaves what it owns running.
    label,     ///< With `pairs`, and without the labels in `dropped`.
    annotate,  ///< With `pairs`.
    patch,     ///< With `patch`.
    stop,      ///< Scales a workload to no pods.
    restart,
    create_namespace,
    apply_crds,  ///< All of the new chart's `crds/`.
  };
  using Pairs = std::vector<std::pair<std::string, std::string>>;

  Action action;
  Id object;
  /// If set, `object` has no name, and stands for all of its kind and namespace with these labels.
  Pairs selector;
  Pairs pairs;
  Strings dropped;
  bool overwrites = false;  ///< Whether `pairs` replace values that are there.
  Node patch;               ///< A JSON merge patch.

  bool deletes() const { return action == Action::remove || action == Action::orphan; }
  bool is_destructive() const { return deletes() || action == Action::stop; }
  bool operator==(const ClusterEdit&) const = default;
};

/// One step that avoids a finding's harm. It never deletes data.
struct Remedy {
  enum class Phase { before_upgrade, after_upgrade };

  Text text;  ///< An instruction, with no final stop.
  std::vector<ClusterEdit> edits;
  Phase phase = Phase::before_upgrade;

  bool is_destructive() const;
};
using Remedies = std::vector<Remedy>;

/// `consequence` is a clause such as ", which stops its traffic".
Remedy deletion_of(const Id& id, const Text& consequence = {});
Remedy restart_of(const Id& workload);

}  // namespace risk
