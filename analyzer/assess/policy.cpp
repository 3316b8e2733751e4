#include "analyzer/assess/policy.h"

#include <algorithm>
#include <utility>

#include "analyzer/kube/object_pattern.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

const SeverityOverride* override_for(const Config& config, const std::string& rule) {
  const auto found =
      std::find_if(config.overrides.rbegin(), config.overrides.rend(),
                   [&](const SeverityOverride& entry) { return glob_match(entry.rules, rule); });
  return found == config.overrides.rend() ? nullptr : &*found;
}

bool covers(const AcceptedRisk& risk, const report::Release& release) {
  const bool with_namespace = contains(risk.release, "/");
  return risk.release.empty() ||
         glob_match(risk.release, with_namespace ? release.ns + "/" + release.name : release.name);
}

bool covers(const AcceptedRisk& risk, const report::ObjectName& object) {
  return risk.object.empty() || object_matches(risk.object, object.kind, object.ns, object.name);
}

bool covers(const AcceptedRisk& risk, const report::Finding& finding) {
  return glob_match(risk.rules, finding.rule) && covers(risk, finding.object) &&
         (risk.path.empty() || path_within(risk.path, finding.path));
}

bool has_expired(const AcceptedRisk& risk, const Config& config) {
  return !risk.until.empty() && risk.until < config.today;
}

/// Whether this release is one that the entry can have been written for.
bool is_meant_for(const AcceptedRisk& risk, const Config& config, const report::Release& release) {
  if (!config.serves_fleet || !risk.release.empty()) return true;
  return !risk.object.empty() &&
         std::any_of(release.changes.begin(), release.changes.end(),
                     [&](const report::Change& change) { return covers(risk, change.object); });
}

/// Why the entry should be looked at, if it should.
std::optional<std::string> remark_on(const AcceptedRisk& risk, const Config& config,
                                     const report::Release& release) {
  const bool needed =
      std::any_of(release.findings.begin(), release.findings.end(),
                  [&](const report::Finding& finding) { return covers(risk, finding); });
  if (!needed && !is_meant_for(risk, config, release)) return std::nullopt;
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

void apply_policy(const Config& config, report::Release& release) {
  std::vector<const AcceptedRisk*> in_force;
  for (const AcceptedRisk& risk : config.accepted) {
    if (!covers(risk, release)) continue;
    if (!has_expired(risk, config)) in_force.push_back(&risk);
    if (auto remark = remark_on(risk, config, release)) release.notices.push_back(*remark);
  }
  for (report::Finding& finding : std::exchange(release.findings, {})) {
    if (const SeverityOverride* entry = override_for(config, finding.rule)) {
      if (!entry->severity) continue;
      finding.severity = *entry->severity;
    }
    const auto risk = std::find_if(in_force.begin(), in_force.end(),
                                   [&](const auto* entry) { return covers(*entry, finding); });
    if (risk == in_force.end()) {
      release.findings.push_back(std::move(finding));
      continue;
    }
    finding.accepted_reason = (*risk)->reason;
    finding.accepted_until = (*risk)->until;
    release.suppressed.push_back(std::move(finding));
  }
}

}  // namespace risk
