#include "analyzer/describe/groups.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <tuple>

#include "analyzer/assess/locate.h"
#include "analyzer/describe/finding.h"

namespace risk {
namespace {

using Members = std::vector<report::Finding*>;

/// From this many on, renames have one cause, such as a new `fullnameOverride`.
constexpr std::size_t mass_rename = 3;

/// Disjoint sets of findings; the first of each stands for it.
class Groups {
 public:
  explicit Groups(std::size_t count) : leaders_(count) {
    std::iota(leaders_.begin(), leaders_.end(), 0);
  }

  std::size_t leader(std::size_t index) {
    while (leaders_[index] != index) index = leaders_[index] = leaders_[leaders_[index]];
    return index;
  }

  void join(std::size_t index, const std::string& cause) {
    const std::size_t first = leader(first_with_.try_emplace(cause, index).first->second);
    const std::size_t own = leader(index);
    leaders_[std::max(first, own)] = std::min(first, own);
  }

 private:
  std::vector<std::size_t> leaders_;
  std::map<std::string, std::size_t> first_with_;
};

const Rule& rule_of(const report::Finding& finding, std::span<const Rule* const> rules) {
  return **std::ranges::find(rules, finding.rule, &Rule::id);
}

std::string headline_of(const Members& members, std::span<const Rule* const> rules,
                        std::size_t renames) {
  const report::Finding& first = *members.front();
  std::set<std::string> subjects;
  for (const report::Finding* member : members) {
    if (member->rule == first.rule) subjects.insert(to_text(member->object));
  }
  const Pattern<1> many = rule_of(first, rules).many;
  const std::string folded =
      subjects.size() > 1 && !many.text.empty() ? say(many, subjects.size()) : "";
  if (renames < mass_rename || !first.group.starts_with(rename_cause)) return folded;
  return say("{} objects are renamed: {}", renames, folded.empty() ? first.message : folded);
}

}  // namespace

void group_findings(report::Release& release, std::span<const Rule* const> rules,
                    Operation operation) {
  std::vector<report::Finding>& findings = release.findings;
  std::ranges::stable_sort(findings, std::greater(), [&](const report::Finding& finding) {
    return std::pair(finding.severity, rule_of(finding, rules).concern);
  });
  const auto renames = static_cast<std::size_t>(std::count_if(
      release.changes.begin(), release.changes.end(), [](const report::Change& change) {
        return change.action == report::Action::renamed && change.lifecycle == "managed";
      }));

  Groups groups(findings.size());
  for (std::size_t i = 0; i < findings.size(); ++i) {
    const report::Finding& finding = findings[i];
    const bool of_mass_rename = renames >= mass_rename && finding.group.starts_with(rename_cause);
    if (!finding.group.empty())
      groups.join(i, of_mass_rename ? std::string(rename_cause) : finding.group);
    const bool folds = !rule_of(finding, rules).many.text.empty() ||
                       (finding.severity == Severity::note && finding.group.empty());
    groups.join(
        i, say("{} {} {}", finding.rule, finding.severity, folds ? "" : to_text(finding.object)));
  }

  std::map<std::size_t, Members> members;
  for (std::size_t i = 0; i < findings.size(); ++i)
    members[groups.leader(i)].push_back(&findings[i]);
  std::size_t number = 0;
  for (const auto& [leader, group] : members) {
    const std::string headline = in_terms_of(operation, headline_of(group, rules, renames));
    const std::string name = std::to_string(++number);
    for (report::Finding* finding : group) {
      finding->group = name;
      finding->headline = headline;
    }
  }
  for (report::Finding& finding : release.suppressed) finding.group = std::to_string(++number);
}

}  // namespace risk
