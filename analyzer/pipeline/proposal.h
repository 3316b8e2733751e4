#pragma once

#include <functional>
#include <memory>

#include "analyzer/describe/release.h"
#include "analyzer/pipeline/parts/part.h"

namespace risk {

class SnapshotIndex;

/// An upgrade that someone proposes. It is all that a command builds: see pipeline.h.
struct Proposal {
  Target target;                             ///< With the engine.
  std::vector<Part> old_parts;               ///< None for a first install.
  std::vector<Part> new_parts;               ///< None for an uninstall.
  std::optional<std::int64_t> new_revision;  ///< If it is known.

  Snapshot live;
  /// The files that `live` is the header of; null if it comes from a cluster.
  std::shared_ptr<const SnapshotIndex> saved;
  bool has_cluster = false;  ///< Whether the new side is rendered against it.
  /// Adds what can be learnt only once both sides are rendered, such as the objects of a live
  /// cluster that they touch. May be empty.
  std::function<void(Inputs&)> complete_inputs;

  bool has_happened = false;    ///< Both sides are history, so nothing is left to plan.
  bool is_unfinished = false;   ///< The last operation did not succeed, so there is work to do.
  bool lacks_values = false;    ///< Some that the engine will use could not be read.
  bool guesses_values = false;  ///< Those too, or nothing says with which the chart is installed.
  Strings unchecked;
  Strings gaps;  ///< As in Inputs.
  Strings notices;

  Procedure procedure;
  std::function<void(Heading&)> place_heading;  ///< Adds where the sides come from; may be empty.
  Locate locate;                                ///< May be empty.
};

}  // namespace risk
