#include "analyzer/assess/policy.h"

#include <algorithm>
#include <utility>

#include "analyzer/assess/change_id.h"
#include "analyzer/kube/object_pattern.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

const SeverityOverride* override_for(const Config& config, std::string_view rule) {
  const auto found =
      std::find_if(config.overrides.rbegin(), config.overrides.rend(),
                   [&](const SeverityOverride& entry) { return glob_match(entry.rules, rule); });
  return found == config.overrides.rend() ? nullptr : &*found;
}

bool covers(const AcceptedRisk& risk, const Target& target) {
  if (!risk.cluster.empty() && !glob_match(risk.cluster, target.cluster)) return false;
  const bool with_namespace = contains(risk.release, "/");
  return risk.release.empty() ||
         glob_match(risk.release,
                    with_namespace ? target.ns + "/" + target.release : target.release);
}

bool covers(const AcceptedRisk& risk, const Id& object) {
  return risk.object.empty() || object_matches(risk.object, object.kind, object.ns, object.name);
}

bool covers(const AcceptedRisk& risk, const Found& found, const Target& target) {
  const auto has_id = [&](Quoting quoting) {
    return risk.change == change_id(found, target, quoting);
  };
  return !found.finding.unchecked && glob_match(risk.rules, found.rule->id) &&
         covers(risk, found.finding.subject) &&
         (risk.path.empty() || path_within(risk.path, found.path)) &&
         (risk.change.empty() || has_id(Quoting::with_values) || has_id(Quoting::without_values));
}

bool has_expired(const AcceptedRisk& risk, const Config& config) {
  return !risk.until.empty() && risk.until < config.today;
}

/// Whether this release is one that the entry can have been written for.
bool is_meant_for(const AcceptedRisk& risk, const Upgrade& upgrade) {
  if (!upgrade.inputs().target.is_in_fleet || !risk.release.empty()) return true;
  const Sides& sides = upgrade.sides();
  const auto covers_a_change = [&](const Side& side, const Side& other) {
    return std::ranges::any_of(side.objects, [&](const Object& object) {
      const Object* twin = other.find(object.id);
      return (twin == nullptr || twin->declared != object.declared) && covers(risk, object.id);
    });
  };
  return !risk.object.empty() && (covers_a_change(sides.new_side, sides.old_side) ||
                                  covers_a_change(sides.old_side, sides.new_side));
}

/// Why the entry should be looked at, if it should.
std::optional<std::string> remark_on(const AcceptedRisk& risk, const Config& config,
                                     const Upgrade& upgrade, const std::vector<Found>& found) {
  const bool needed = std::ranges::any_of(
      found, [&](const Found& one) { return covers(risk, one, upgrade.inputs().target); });
  if (!needed && !is_meant_for(risk, upgrade)) return std::nullopt;
  const std::string entry =
      say("The ignore entry for {} ({}:{})", to_text(risk), config.file, risk.line);
  if (has_expired(risk, config)) {
    return say("{} expired on {}{}", entry, risk.until,
               needed ? ", so its findings count again." : " and can be removed.");
  }
  if (needed) return std::nullopt;
  return entry + " matches no finding; remove it if it is stale.";
}

}  // namespace

Strings apply_policy(const Config& config, const Upgrade& upgrade,
                     std::span<const Rule* const> rules, std::vector<Found>& found) {
  Strings remarks;
  std::vector<const AcceptedRisk*> in_force;
  for (const AcceptedRisk& risk : config.accepted) {
    if (!covers(risk, upgrade.inputs().target)) continue;
    if (!has_expired(risk, config)) in_force.push_back(&risk);
    // An entry that was written for another command is not stale.
    const auto can_need_it = [&](const Rule* rule) {
      return rule->serves(upgrade.inputs().target.purpose) && glob_match(risk.rules, rule->id);
    };
    if (std::ranges::none_of(rules, can_need_it)) continue;
    if (auto remark = remark_on(risk, config, upgrade, found)) remarks.push_back(*remark);
  }

  for (Found& one : std::exchange(found, {})) {
    const SeverityOverride* entry = override_for(config, one.rule->id);
    if (entry != nullptr && !one.finding.unchecked) {
      if (!entry->severity) continue;
      one.finding.severity = entry->severity;
    }
    const auto risk = std::ranges::find_if(
        in_force, [&](const auto* row) { return covers(*row, one, upgrade.inputs().target); });
    if (risk != in_force.end()) one.accepted = *risk;
    found.push_back(std::move(one));
  }
  return remarks;
}

}  // namespace risk
