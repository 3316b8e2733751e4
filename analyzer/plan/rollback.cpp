#include "analyzer/plan/rollback.h"

#include <algorithm>

#include "analyzer/model/pods/storage.h"

namespace risk {
namespace {

using report::RollbackVerdict;

/// A rollback brings back what ran before, so only refusals and lost data are news.
std::vector<const Rule*> rules_for_rollback(std::span<const Rule* const> rules) {
  std::vector<const Rule*> chosen;
  std::ranges::copy_if(rules, std::back_inserter(chosen), [](const Rule* rule) {
    return rule->concern != Concern::behavior && rule->severity == Severity::error &&
           (rule->evidence == Evidence::worlds || rule->evidence == Evidence::apply_method);
  });
  return chosen;
}

std::set<Id> refused_objects(const Plan& plan) {
  std::set<Id> refused;
  for (const Found& found : plan.remaining) {
    if (found.is_rejection()) refused.insert(found.finding.subject);
  }
  return refused;
}

RollbackVerdict verdict_from(const Found& found) {
  const Finding& finding = found.finding;
  if (finding.unchecked || finding.severity == Severity::note) return RollbackVerdict::works;
  if (found.is_rejection()) return RollbackVerdict::refused;
  if (finding.severity == Severity::error) return RollbackVerdict::harmful;
  return finding.proven ? RollbackVerdict::works : RollbackVerdict::unknown;
}

}  // namespace

RollbackForecast::RollbackForecast(const Assessment& assessment, const Plan& plan,
                                   const Config& config)
    : forward_(plan.upgrade()),
      config_(config),
      rules_(rules_for_rollback(assessment.rules())),
      scenario_(Scenario::rollback_of(forward_, refused_objects(plan))),
      rollback_(scenario_.inputs(), scenario_.sides(), rules_, config) {
  judge();
  add_doubts(assessment);
}

bool RollbackForecast::applies_to(const Upgrade& upgrade) {
  return upgrade.engine().stores_release() && !upgrade.sides().is_install() &&
         upgrade.inputs().target.operation == Operation::upgrade;
}

void RollbackForecast::judge() {
  for (const RollbackVerdict kind :
       {RollbackVerdict::refused, RollbackVerdict::harmful, RollbackVerdict::unknown}) {
    for (const Found& found : rollback_.found) {
      if (verdict_from(found) != kind) continue;
      verdict = std::max(verdict, kind);
      const Finding& finding = found.finding;
      const bool is_plain = found.is_rejection() || finding.impact.empty();
      reasons.push_back(is_plain ? finding.message
                                 : tell("{}. {}", finding.message, finding.impact));
    }
  }
}

void RollbackForecast::add_doubts(const Assessment& forward) {
  const auto doubt = [&](Text reason) {
    if (verdict > RollbackVerdict::unknown) return;
    verdict = RollbackVerdict::unknown;
    reasons.push_back(std::move(reason));
  };
  if (!forward.upgrade().inputs().chart_refusals.empty())
    doubt("The chart refuses the values, so what it would apply is not known");
  for (const Found& found : forward.found) {
    if (found.finding.is_one_way)
      doubt(tell("{} may convert its data to the new version", found.finding.subject));
  }
  if (const std::size_t jobs = forward_.hook_workloads().size(); jobs > 0 && reasons.empty())
    reasons.push_back(tell("It does not undo the work of {}", counted(jobs, "hook job")));
}

std::vector<RollbackFault> RollbackForecast::faults_on_failure() const {
  std::vector<RollbackFault> faults;
  for (const Found& found : rollback_.found) {
    const Finding& finding = found.finding;
    // Storage that the upgrade has only just made holds nothing yet.
    const auto is_older = [&](const Id& id) {
      const World& before = forward_.before();
      return id.is("", "PersistentVolumeClaim") &&
             (before.find(id) != nullptr || !before.derived<ClaimUsers>().of(id).empty());
    };
    const bool loses_data =
        verdict_from(found) == RollbackVerdict::harmful &&
        (is_older(finding.subject) || std::ranges::any_of(finding.related, is_older));
    if (found.is_rejection() || loses_data) faults.push_back({finding.subject, !loses_data});
  }
  return faults;
}

}  // namespace risk
