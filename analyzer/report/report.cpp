#include "analyzer/report/report.h"

#include "analyzer/base/names.h"

namespace risk::report {

constexpr Names<Action, 5> action_names{{"added", "removed", "changed", "renamed", "kept"}};
constexpr Names<Phase, 5> phase_names{{"backup", "prepare", "upgrade", "verify", "undo"}};
constexpr Names<RollbackVerdict, 4> rollback_names{{"works", "unknown", "harmful", "refused"}};

std::string to_text(const ObjectName& object) {
  return say("{} {}{}{}", object.kind, object.ns, object.ns.empty() ? "" : "/", object.name);
}

std::string release_name(const Release& release) {
  const std::string name = release.ns.empty() ? release.name : release.ns + "/" + release.name;
  return release.cluster.empty() ? name : say("{} ({})", name, release.cluster);
}

std::string to_text(Action action) { return action_names.of(action); }

std::optional<Action> parse_action(std::string_view text) { return action_names.parse(text); }

std::string to_text(Phase phase) { return phase_names.of(phase); }

std::optional<Phase> parse_phase(std::string_view text) { return phase_names.parse(text); }

std::string to_text(RollbackVerdict verdict) { return rollback_names.of(verdict); }

std::optional<RollbackVerdict> parse_rollback_verdict(std::string_view text) {
  return rollback_names.parse(text);
}

}  // namespace risk::report
