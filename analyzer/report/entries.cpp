#include "analyzer/report/entries.h"

#include <algorithm>
#include <map>

namespace risk::report {
namespace {

std::vector<Entry> entries_of(const Release& release) {
  std::vector<Entry> entries;
  std::map<std::string, std::size_t> by_group;
  for (const Finding& finding : release.findings) {
    const auto [place, is_new] = by_group.try_emplace(finding.group, entries.size());
    if (is_new || finding.group.empty()) {
      const std::string& headline = finding.headline.empty() ? finding.message : finding.headline;
      entries.push_back({finding.severity, headline, {&finding}, {&release}});
    } else {
      entries[place->second].findings.push_back(&finding);
    }
  }
  return entries;
}

/// Says the same for one problem in two environments, whose names and namespaces differ.
std::string likeness(const Entry& entry) {
  const Release& release = *entry.releases.front();
  std::string text;
  for (const Finding* finding : entry.findings) {
    text += say("{} {} ", finding->rule, finding->severity);
    const std::string message = replace_all(finding->message, release.ns + "/", "");
    text += replace_all(message, release.name, "") + '\n';
  }
  return text;
}

}  // namespace

std::vector<Entry> fold_findings(const Report& report) {
  std::vector<Entry> entries;
  std::map<std::string, std::size_t> by_likeness;
  for (const Release& release : report.releases) {
    for (Entry& entry : entries_of(release)) {
      const auto [place, is_new] = by_likeness.try_emplace(likeness(entry), entries.size());
      if (is_new || entries[place->second].releases.back() == &release) {
        entries.push_back(std::move(entry));
      } else {
        entries[place->second].releases.push_back(&release);
      }
    }
  }
  std::stable_sort(entries.begin(), entries.end(),
                   [](const Entry& a, const Entry& b) { return a.severity > b.severity; });
  return entries;
}

std::string count_entries(const std::vector<Entry>& entries) {
  Strings counts;
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const auto count = std::count_if(entries.begin(), entries.end(), [&](const Entry& entry) {
      return entry.severity == severity;
    });
    if (count > 0) counts.push_back(count_of(static_cast<std::size_t>(count), to_text(severity)));
  }
  return join(counts, ", ");
}

}  // namespace risk::report
