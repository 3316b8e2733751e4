#include "analyzer/assess/rejections.h"

#include <map>

#include "analyzer/model/apply/aftermath.h"
#include "analyzer/model/apply/served_apis.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

constexpr std::size_t most_sentences = 3;

/// Whether Helm finds this while it reads the manifests, and so applies nothing at all.
bool stops_before_writing(const Found& one, const Setting& setting) {
  const std::string_view rule = one.rule->id;
  if (rule == "apply/unknown-field") return helm_checks_fields(setting.version);
  if (rule == "apply/wrong-type") return path_within("metadata", one.finding.key);
  return is_one_of(rule,
                   {"apply/custom-kind-not-served", "apply/not-owned", "apply/release-pending",
                    "apply/release-record", "apply/unidentified-object", "apply/unserved-api"});
}

void append(Finding& finding, const std::vector<Breakage>& breakages) {
  for (std::size_t index = 0; index < breakages.size(); ++index) {
    const Breakage& breakage = breakages[index];
    if (index < most_sentences) finding.impact += ". " + breakage.sentence;
    if (breakage.victim != finding.subject) finding.related.push_back(breakage.victim);
  }
  if (breakages.size() > most_sentences) {
    finding.impact += say(", and {} more", breakages.size() - most_sentences);
  }
}

}  // namespace

void explain_rejections(const Upgrade& upgrade, std::vector<Found>& found) {
  std::set<Id> rejected;
  for (const Found& one : found) {
    if (!one.is_rejection()) continue;
    if (stops_before_writing(one, upgrade.setting())) return;
    rejected.insert(one.finding.subject);
  }
  if (rejected.empty()) return;
  std::map<Id, std::vector<Breakage>> by_cause;
  for (const Breakage& breakage : aftermath(upgrade, rejected)) {
    by_cause[breakage.cause].push_back(breakage);
  }
  for (Found& one : found) {
    if (!one.is_rejection()) continue;
    // Only an object's first rejection tells it.
    if (auto told = by_cause.extract(one.finding.subject)) append(one.finding, told.mapped());
  }
}

}  // namespace risk
