#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/engine/target.h"
#include "analyzer/knowledge/knowledge.h"
#include "analyzer/kube/manifest.h"
#include "analyzer/model/chart_facts.h"
#include "analyzer/model/snapshot.h"
#include "analyzer/model/values.h"

namespace risk {

/// What a dry run against the live cluster answered.
struct Refusal {
  std::optional<Id> object;  ///< Nothing if Helm refuses the release as a whole.
  std::string message;
};

/// The new chart does not render, as it says no to the values or to the cluster's version.
struct ChartRefusal {
  std::string chart;
  std::string reason;  ///< Helm's words, which may quote values.
  bool is_about_version = false;
  bool is_passed = false;  ///< Whether the chart renders without `values_keys`.
  Strings values_keys;     ///< Those of the user's that it refuses.
  std::string doubt;  ///< Why the real upgrade might get past it, as a clause; empty if it cannot.
  Node defaults;      ///< The chart's own values, which the reason may quote.
};

/// A revision whose operation has not ended.
struct PendingRevision {
  std::int64_t number = 0;
  std::string status;
  std::optional<Id> record;  ///< Where Helm stores it; nothing if that is not in the cluster.
};

struct StoredRevision {
  std::int64_t number = 0;
  std::string status;
  Manifest manifest;
};

/// Why the rollback after a failed upgrade would go wrong.
struct RollbackFault {
  Id object;
  bool is_refused = false;  ///< Else it loses data.
};

/// All that is known of one release's upgrade.
struct Inputs {
  Target target;
  std::string old_label;  ///< What was compared, for people: a file, or a chart and its version.
  std::string new_label;
  Manifest old_side;
  Manifest new_side;
  Snapshot live;
  std::string status;   ///< Of the revision that is verified; else empty.
  Knowledge knowledge;  ///< With the rows of the config, for the scope of kinds and what to read.
  ValuesFacts values;
  ChartFacts charts;
  std::vector<Refusal> refusals;
  bool has_server_dry_run = false;
  std::optional<PendingRevision> pending;
  /// If the last revision is not deployed: the last that was, if any, and those after it. The
  /// cluster may hold writes of each.
  std::vector<StoredRevision> other_revisions;
  std::vector<RollbackFault> rollback_faults;  ///< Only if the upgrade rolls back on failure.
  /// `new_side` is rendered without the refused keys; if that fails too, it is the old side.
  std::vector<ChartRefusal> chart_refusals;
  Strings unchecked;  ///< What the sources could not resolve, in sentences.
  Strings gaps;       ///< The same for input that changes, so that the report is not complete.
};

/// What a finding about the release as a whole has for an object.
inline Id release_subject(const Target& target) {
  return {"", "Release", target.ns, target.release};
}

}  // namespace risk
