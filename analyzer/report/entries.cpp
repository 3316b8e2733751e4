#include "analyzer/report/entries.h"

#include <algorithm>
#include <map>
#include <set>

#include "analyzer/yaml/json.h"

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

Strings gather(const Entry& entry, Strings (*of)(const Finding&)) {
  Strings gathered;
  std::set<std::string> seen;
  for (const Finding* finding : entry.findings) {
    for (const std::string& text : of(*finding)) {
      if (seen.insert(text).second) gathered.push_back(text);
    }
  }
  return gathered;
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

std::size_t count_entries(const std::vector<Entry>& entries, Severity severity) {
  return static_cast<std::size_t>(
      std::count_if(entries.begin(), entries.end(),
                    [&](const Entry& entry) { return entry.severity == severity; }));
}

std::string how_to_accept(const Finding& finding) {
  // A further slash would make a namespace of the name's start.
  const std::string object = finding.object.kind + "/" + replace_all(finding.object.name, "/", "?");
  const bool is_plain = shell_quote(object) == object && !contains_any(object, {",", ":"});
  return "{rule: " + finding.rule +
         ", object: " + (is_plain ? object : to_json(Node::string(object))) + ", reason: ...}";
}

Strings causes_of(const Entry& entry) {
  return gather(entry, [](const Finding& finding) { return finding.causes; });
}

Strings commands_of(const Entry& entry) {
  return gather(entry, [](const Finding& finding) { return finding.commands; });
}

Strings acceptance_of(const Entry& entry) {
  Strings lines = gather(
      entry, [](const Finding& finding) { return Strings{"  - " + how_to_accept(finding)}; });
  lines.insert(lines.begin(), "ignore:");
  return lines;
}

std::vector<Echo> echoes_of(const Entry& entry) {
  std::vector<Echo> echoes;
  for (const Finding* finding : entry.findings) {
    if (entry.headline.ends_with(finding->message)) continue;
    const std::string& impact = finding->impact;
    const bool adds_impact = !impact.empty() && impact != entry.findings.front()->impact;
    echoes.push_back({finding->severity, finding->message + (adds_impact ? ". " + impact : "")});
  }
  return echoes;
}

}  // namespace risk::report
