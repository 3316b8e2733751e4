#pragma once

#include <deque>
#include <utility>
#include <vector>

#include "analyzer/kube/schema/schema_faults.h"
#include "analyzer/model/timeline.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// Helm sends every copy of an object that is rendered twice, and the API server judges each. The
/// upgrade's own writes are those of the last copies. `upgrade.derived<EarlierCopies>()`.
struct EarlierCopies {
  explicit EarlierCopies(const Upgrade& upgrade);

  std::deque<Object> objects;
  std::vector<Write> writes;
};

/// The upgrade's writes, or the steps of its Timeline, and then those of the earlier copies.
std::vector<const Write*> writes_of_all_copies(const Upgrade& upgrade);
std::vector<Step> steps_of_all_copies(const Upgrade& upgrade);

/// A document that Helm sends to the API server: a managed object, or a hook that runs.
struct Submission {
  const Object& object;
  const Object* previous;  ///< In the old manifest; null if it is new to the release.
};

std::vector<Submission> submissions(const Upgrade& upgrade);

/// Why the merges of managed objects and the creations of hooks fail.
std::vector<std::pair<Id, MergeFailure>> merge_failures(const Upgrade& upgrade);

/// The faults that the upgrade brings: `upgrade.derived<NewSchemaFaults>()`. Those that the old
/// manifest has too only count when the release moves to a method that refuses them.
struct NewSchemaFaults {
  explicit NewSchemaFaults(const Upgrade& upgrade);

  struct Found {
    Id id;
    SchemaFault fault;
  };
  std::vector<Found> all;
};

}  // namespace risk
