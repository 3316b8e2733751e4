#pragma once

#include "analyzer/source/gitops/flux/kustomization_source.h"

namespace risk::repo {

/// One unit on its way into the inventory.
struct Visit {
  enum class Stage {
    named,    ///< Only its Kustomization is known.
    located,  ///< `input` is set, or it is a file.
    staged,   ///< `overlay` and `identity` are set.
    read,     ///< `objects` is set.
    recorded,
  };

  Unit unit;
  Stage stage = Stage::located;
  bool is_file = false;
  BuildInput input;
  Overlay overlay;
  std::string identity;  ///< The other revision has the same if the unit is unchanged.
  std::vector<Node> objects;
  ReleaseSpec problem;
  mutable std::optional<std::vector<Overlay::Named>> declared_once;

  /// The objects that the overlay's files name.
  const std::vector<Overlay::Named>& declared() const {
    if (!declared_once) declared_once = objects_declared_in(overlay, *unit.tree);
    return *declared_once;
  }
  bool has_problem() const { return !problem.error.empty() || !problem.unresolved.empty(); }
};

/// Gathers the unit's files, which runs no program.
void stage_files(Visit& visit);

/// Whether Kustomize must run on it, and the walk can go on without that.
bool can_be_deferred(const Visit& visit);

/// What goes wrong is kept in `problem`.
void read_objects(Visit& visit, const Revision& revision, bool uses_flux);

}  // namespace risk::repo
