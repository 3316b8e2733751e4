#include "renderers/overview.h"

#include <map>

#include "analyzer/report/gate.h"
#include "analyzer/report/plan_text.h"
#include "analyzer/report/summary.h"
#include "analyzer/yaml/json.h"

namespace risk::renderers {
namespace {

using report::Change;
using report::Finding;
using report::Release;

std::string likeness(const Change& change, const Release& release, bool with_noise) {
  std::string text = say("{} {}\n", change.action, report::change_title(change, release));
  for (const report::Field& field : change.fields) {
    if (field.noise && !with_noise) continue;
    text += say("{} {} {} {} {}\n", field.path, field.action, field.drift, to_json(field.old_value),
                to_json(field.new_value));
    text += join(field.lines, "\n");
  }
  return text;
}

}  // namespace

std::string release_names(const Releases& releases, std::size_t most) {
  Strings names;
  for (const Release* release : releases) names.push_back(release_name(*release));
  const std::string list = list_words(names, most);
  return names.size() > most ? say("{} releases: {}", names.size(), list) : list;
}

std::string what_is_compared(const report::Report& report, std::string (*style)(std::string_view)) {
  if (report.releases.size() != 1) return count_of(report.releases.size(), "release");
  const Release& release = report.releases.front();
  if (release.new_label.empty()) return style(release_name(release));
  return say("{} · {} → {}", style(release_name(release)), style(release.old_label),
             style(short_new_label(release)));
}

Headline headline_of(const report::Report& report, const std::vector<report::Entry>& entries) {
  const report::Verdict verdict = report::verdict_of(report);
  const Severity worst = entries.empty() ? Severity::note : entries.front().severity;
  const std::string summary = report::verdict_summary(report, entries);
  const bool rolls_back = report.releases.size() == 1 && report.releases[0].operation == "rollback";
  const std::string_view purpose = rolls_back ? "for a rollback" : "to upgrade";
  if (verdict == report::Verdict::error) return {Tone::fail, "Analysis incomplete: " + summary};
  const bool verifies = report.purpose == Purpose::verify;
  if (verifies && verdict == report::Verdict::fail) return {Tone::fail, "Not healthy: " + summary};
  if (verdict == report::Verdict::fail) {
    if (worst == Severity::error) return {Tone::fail, say("Not safe {}: {}", purpose, summary)};
    return {Tone::fail, say("Held for review on any {}: {}", report.fail_on, summary)};
  }
  if (!report::is_complete(report))
    return {Tone::warning, "Passes, but is not complete: " + summary};
  if (worst != Severity::note) return {Tone::warning, "Passes, with risks: " + summary};
  if (verifies) return {Tone::pass, "Healthy: " + summary};
  return {Tone::pass, say("Looks safe {}: {}", purpose, summary)};
}

std::string change_counts(const report::Report& report, bool show_noise) {
  Release all;
  for (const Release& release : report.releases) {
    all.changes.insert(all.changes.end(), release.changes.begin(), release.changes.end());
  }
  const std::string counts = report::count_changes(all);
  const std::size_t noise = report::noise_count(all);
  if (noise == 0) return counts;
  return say("{}{}{} of noise{}", counts, counts.empty() ? "" : "; ", count_of(noise, "field"),
             show_noise ? "" : " hidden");
}

std::string missing_shards_text(const report::Report& report) {
  if (report.missing_shards.empty()) return "";
  return say("There is no report of shard {}.", list_words(report.missing_shards));
}

std::vector<Remark> fold_remarks(const report::Report& report, Topic topic) {
  std::vector<Remark> remarks;
  std::map<std::string, std::size_t> by_text;
  for (const Release& release : report.releases) {
    for (const std::string& text : topic(release)) {
      const auto [place, is_new] = by_text.try_emplace(text, remarks.size());
      if (is_new) remarks.push_back({text, {}});
      Releases& releases = remarks[place->second].releases;
      if (is_new || releases.back() != &release) releases.push_back(&release);
    }
  }
  return remarks;
}

namespace topics {

Strings failure(const Release& release) {
  return release.error ? Strings{*release.error} : Strings{};
}

Strings rollback(const Release& release) {
  return release.rollback && !release.changes.empty() ? Strings{report::rollback_line(release)}
                                                      : Strings();
}

Strings images(const Release& release) {
  Strings lines;
  for (const report::ImageChange& image : release.images) lines.push_back(to_text(image));
  return lines;
}

Strings restarts(const Release& release) {
  Strings lines;
  for (const report::Restart& restart : report::restarts_of(release)) {
    const std::string workloads = list_words(restart.workloads, 8);
    lines.push_back(restart.reasons.empty() ? workloads
                                            : say("{} ({})", workloads, restart.reasons));
  }
  return lines;
}

Strings upgrade_notes(const report::Release& release) {
  Strings notes;
  for (const report::UpgradeNote& note : release.upgrade_notes)
    notes.push_back(say("{}, {}: {}\n{}", note.chart, note.file, note.heading, note.text));
  return notes;
}

Strings accepted(const Release& release) {
  Strings lines;
  for (const Finding& finding : release.suppressed) {
    const std::string& until = finding.accepted_until;
    lines.push_back(say("{}. Accepted{}{}: {}", finding.message, until.empty() ? "" : " until ",
                        until, finding.accepted_reason));
  }
  return lines;
}

Strings notices(const Release& release) { return release.notices; }

Strings unchecked(const Release& release) { return release.unchecked; }

}  // namespace topics

std::vector<Edit> fold_changes(const report::Report& report, bool with_noise, bool with_content) {
  std::vector<Edit> edits;
  std::map<std::string, std::size_t> by_likeness;
  for (const Release& release : report.releases) {
    for (const Change& change : release.changes) {
      if (!with_noise && !report::is_notable(change)) continue;
      const auto [place, is_new] = by_likeness.try_emplace(
          likeness(change, release, with_noise) + (with_content ? to_json(change.content) : ""),
          edits.size());
      if (is_new || edits[place->second].releases.back() == &release) {
        edits.push_back({&change, {&release}});
      } else {
        edits[place->second].releases.push_back(&release);
      }
    }
  }
  return edits;
}

}  // namespace risk::renderers
