#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/base/fail_on.h"
#include "analyzer/base/purpose.h"
#include "analyzer/base/severity.h"
#include "analyzer/base/text.h"
#include "analyzer/yaml/node.h"

// Plain values, already redacted. They mirror the JSON report, so a saved one renders the same.
namespace risk::report {

struct ObjectName {
  std::string api_version;
  std::string kind;
  std::string ns;
  std::string name;

  bool operator==(const ObjectName&) const = default;
};

/// "Role ci/agents".
std::string to_text(const ObjectName& object);

struct Location {
  std::string file;
  int line = 0;
  std::string template_path;
};

struct Finding {
  std::string rule;
  Severity severity = Severity::note;
  ObjectName object;
  std::vector<ObjectName> related;
  std::string path;
  std::string message;
  std::string impact;
  std::string fix;
  Strings commands;
  Location location;
  Strings causes;        ///< The values keys behind it.
  std::string group;     ///< Shared by findings with one cause.
  std::string headline;  ///< For the group as a whole; empty if its first finding says it all.
  std::string fingerprint;
  std::string change_id;        ///< See assess/change_id.h. Empty if values are hidden.
  std::string accepted_reason;  ///< For a suppressed finding, from the config.
  std::string accepted_until;
};

struct Field {
  std::string path;
  Node old_value;  ///< Missing if the field is added or redacted.
  Node new_value;  ///< Missing if the field is removed or redacted.
  bool noise = false;
  bool redacted = false;
  bool drift = false;  ///< The old value is the cluster's: the upgrade overwrites a live edit.
  std::string action;  ///< "added", "removed" or "changed", which a redacted field still tells.
  Strings lines;       ///< For text of several lines: a unified diff, with "@@" before each hunk.
};

enum class Action { added, removed, changed, renamed, kept };
std::string to_text(Action action);
std::optional<Action> parse_action(std::string_view text);

struct Change {
  Action action = Action::changed;
  ObjectName object;
  std::optional<ObjectName> from;
  std::string lifecycle;  ///< "managed", "hook", "test" or "crds".
  bool restarts_pods = false;
  Strings restart_reasons;  ///< Such as "image" and "checksum".
  std::vector<Field> fields;
  Location location;
  Node content;  ///< The object, if it comes or leaves, and a format shows it.
};

/// A run of a unified diff.
struct Hunk {
  int old_line = 0;  ///< Where it starts in the object, counting from 1.
  int new_line = 0;
  std::string path;  ///< Of its first change.
  Strings lines;     ///< Each starts with ' ', '-' or '+'.
};

/// How the YAML of an object that both sides have differs, also where its meaning stays.
struct ObjectDiff {
  ObjectName object;
  ObjectName from;
  std::vector<Hunk> hunks;
};

struct ImageChange {
  std::string old_image;  ///< Empty if the image is new.
  std::string new_image;  ///< Empty if it goes.
  std::vector<ObjectName> workloads;
};

/// A chart's own words on a version that the upgrade crosses.
struct UpgradeNote {
  std::string chart;
  std::string version;
  std::string file;
  std::string heading;
  std::string text;  ///< Markdown, which no format may interpret.

  bool operator==(const UpgradeNote&) const = default;
};

enum class Phase { backup, prepare, upgrade, verify, undo };
std::string to_text(Phase phase);
std::optional<Phase> parse_phase(std::string_view text);

struct PlanStep {
  Phase phase = Phase::prepare;
  std::string text;
  Strings commands;  ///< For a shell. A step with none is for a person.
  bool destructive = false;
  Strings findings;  ///< The fingerprints of those that it answers.

  bool operator==(const PlanStep&) const = default;
};

struct UpgradePlan {
  std::vector<PlanStep> steps;
  Strings remaining;  ///< The fingerprints of the errors that the steps do not resolve.
  Strings variables;  ///< The shell variables that the commands read.
};

/// From best to worst.
enum class RollbackVerdict { works, unknown, harmful, refused };
std::string to_text(RollbackVerdict verdict);
std::optional<RollbackVerdict> parse_rollback_verdict(std::string_view text);

struct Rollback {
  RollbackVerdict verdict = RollbackVerdict::unknown;
  Strings reasons;
};

struct Release {
  std::string name;
  std::string ns;
  std::string cluster;    ///< Tells a fleet's releases of one name apart; often empty.
  std::string operation;  ///< For a live release, such as "upgrade" or "rollback"; else empty.
  std::string old_label;
  std::string new_label;
  std::string old_chart;  ///< "shop 1.2.0"; empty for plain manifests.
  std::string new_chart;
  std::optional<std::string> error;  ///< Why it could not be analysed.
  bool skipped = false;   ///< Its inputs change, but `unchecked` is all that is known of it.
  bool has_gaps = false;  ///< Some of its changed input could not be read; `unchecked` says which.
  std::vector<Finding> findings;  ///< The most severe first.
  std::vector<Finding> suppressed;
  std::optional<UpgradePlan> plan;   ///< Nothing if there is nothing to do but upgrade.
  std::optional<Rollback> rollback;  ///< Only for the upgrade of a Helm release.
  std::vector<UpgradeNote> upgrade_notes;
  std::vector<ImageChange> images;
  std::vector<Change> changes;
  std::vector<ObjectDiff> diffs;  ///< Empty unless a format shows them.
  int hidden_changes = 0;         ///< Those that were taken out of `changes`, as by --only.
  bool differs = false;           ///< Whether the manifests differ at all, if only in spelling.
  Strings unchecked;
  Strings notices;  ///< Remarks on the run itself, such as a stale entry in the config.
};

/// "prod/shop", or "prod/shop (eu)".
std::string release_name(const Release& release);

struct Report {
  FailOn fail_on = FailOn::error;
  std::vector<Release> releases;
  std::string commit;      ///< The new side of `git`, unless that is the working tree.
  bool is_strict = false;  ///< Whether the verdict is `error` unless the report is complete.
  /// Changed files that look like deployment input, and that no analysed release reads.
  Strings unexplained;
  Strings shards;          ///< Such as "2/4", while it holds only some shares of a run.
  Strings missing_shards;  ///< The other shares, once saved reports are taken for the whole run.
  Purpose purpose = Purpose::upgrade;
};

}  // namespace risk::report
