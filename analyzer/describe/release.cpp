#include "analyzer/describe/release.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyzer/assess/blind_spots.h"
#include "analyzer/describe/changes.h"
#include "analyzer/describe/finding.h"
#include "analyzer/describe/groups.h"
#include "analyzer/describe/images.h"
#include "analyzer/describe/plan.h"
#include "analyzer/describe/upgrade_notes.h"

namespace risk {
namespace {

report::Release headed(const Heading& heading, const Redactor& redactor) {
  const auto& [name, ns, cluster, old_label, new_label, old_chart, new_chart] = heading;
  return {.name = name,
          .ns = ns,
          .cluster = redactor.scrub(cluster),
          .old_label = redactor.scrub(old_label),
          .new_label = redactor.scrub(new_label),
          .old_chart = old_chart,
          .new_chart = new_chart};
}

Strings scrubbed_once(const Strings& sentences, const Redactor& redactor) {
  Strings result;
  std::set<std::string_view> said;
  for (const std::string& sentence : sentences) {
    if (said.insert(sentence).second) result.push_back(redactor.scrub(sentence));
  }
  return result;
}

void add_changes(const Upgrade& upgrade, const Presentation& presentation,
                 report::Release& release) {
  const FieldFilter filter{presentation.redactor, upgrade.setting().extensions,
                           presentation.secrets};
  release.images = list_images(upgrade, presentation.redactor);
  list_changes(upgrade, filter, presentation.context, release);
  release.differs = presentation.differs;
  for (report::Change& change : release.changes) {
    if (presentation.locate) change.location = presentation.locate(change.location, {});
  }
}

void add_findings(const Assessment& assessment, const Presentation& presentation,
                  report::Release& release) {
  Strings& unchecked = release.unchecked;
  unchecked = scrubbed_once(blind_spots(assessment.upgrade()), presentation.redactor);
  std::map<std::string, std::size_t> fingerprints;
  std::set<std::string> said;
  const Target& target = assessment.upgrade().inputs().target;
  Commands commands(presentation.procedure, target, presentation.redactor);
  for (const Found& found : assessment.found) {
    if (found.finding.unchecked) {
      std::string sentence = shown(found.finding.message, presentation.redactor, target.operation);
      if (std::ranges::count(unchecked, sentence) == 0) unchecked.push_back(std::move(sentence));
      continue;
    }
    report::Finding finding =
        describe(found, assessment.upgrade(), presentation.redactor, commands);
    if (!said.insert(finding.fingerprint + finding.message + finding.path).second) continue;
    if (const std::size_t copy = fingerprints[finding.fingerprint]++; copy > 0)
      finding.fingerprint += say("-{}", copy);
    if (presentation.locate)
      finding.location = presentation.locate(finding.location, finding.causes);
    (found.accepted != nullptr ? release.suppressed : release.findings)
        .push_back(std::move(finding));
  }
}

}  // namespace

report::Release describe_release(const Assessment& assessment, const Presentation& presentation) {
  const Upgrade& upgrade = assessment.upgrade();
  const Redactor& redactor = presentation.redactor;
  report::Release release = headed(presentation.heading, redactor);
  release.has_gaps = !upgrade.inputs().gaps.empty();
  if (upgrade.inputs().target.purpose == Purpose::upgrade)
    add_changes(upgrade, presentation, release);
  release.notices = scrubbed_once(assessment.notices, redactor);
  add_upgrade_notes(upgrade.inputs().charts.notes, redactor, release);
  add_findings(assessment, presentation, release);
  const Operation operation = upgrade.inputs().target.operation;
  group_findings(release, assessment.rules(), operation);
  if (presentation.procedure.is_live) {
    release.operation =
        operation == Operation::rollback ? "rollback" : to_text(upgrade.inputs().target.purpose);
  }
  return release;
}

void add_outlook(const Plan& plan, const std::optional<RollbackForecast>& rollback,
                 const Presentation& presentation, report::Release& release) {
  if (!plan.empty()) {
    release.plan = describe_plan(plan, rollback ? &*rollback : nullptr, presentation.procedure,
                                 presentation.redactor);
  }
  if (rollback) release.rollback = describe_rollback(*rollback, presentation.redactor);
}

report::Release describe_notices(const Heading& heading, const Strings& notices) {
  report::Release release = headed(heading, Redactor());
  release.notices = scrubbed_once(notices, Redactor());
  return release;
}

report::Release describe_failure(const Heading& heading, std::string_view error,
                                 const Strings& notices) {
  report::Release release = describe_notices(heading, notices);
  release.error = Redactor().scrub(error);
  return release;
}

report::Release describe_skipped(const Heading& heading, const Strings& unchecked,
                                 const Strings& notices) {
  report::Release release = describe_notices(heading, notices);
  release.skipped = release.differs = true;
  release.unchecked = scrubbed_once(unchecked, Redactor());
  return release;
}

}  // namespace risk
