#include <algorithm>

#include "analyzer/base/unicode.h"
#include "analyzer/report/field_text.h"
#include "analyzer/report/plan_text.h"
#include "analyzer/report/summary.h"
#include "renderers/formats.h"
#include "renderers/markdown/fleet_table.h"
#include "renderers/markdown/page.h"
#include "renderers/markdown/text.h"
#include "renderers/overview.h"

namespace risk::renderers {
namespace {

using report::Finding;
using report::Report;

constexpr std::size_t most_diff_lines = 200;
constexpr std::size_t widest_value = 160;
constexpr std::size_t most_echoes = 10;
constexpr std::size_t most_block_lines = 30;
constexpr std::size_t most_unfolded_remarks = 6;
constexpr std::string_view fold_end = "\n</details>\n";

/// The summary must be our own words: forges do not read it as markdown.
std::string fold_start(std::string_view summary, bool is_open = false) {
  return say("<details{}><summary>{}</summary>\n\n", is_open ? " open" : "", summary);
}

Strings at_most(Strings lines, std::size_t most) {
  if (lines.size() <= most + 1) return lines;
  const std::size_t more = lines.size() - most;
  lines.resize(most);
  lines.push_back(say("# … and {} more lines", more));
  return lines;
}

/// Names releases only where the report has others.
std::string whose(const Report& report, const Releases& releases) {
  if (report.releases.size() == 1) return "";
  if (releases.size() == report.releases.size()) return say(" · all {} releases", releases.size());
  return " · " + prose(release_names(releases));
}

std::string heading(const Report& report, const std::vector<report::Entry>& entries,
                    const Options& options) {
  const Headline headline = headline_of(report, entries);
  const std::string_view mark = headline.tone == Tone::pass   ? "✅"
                                : headline.tone == Tone::fail ? "❌"
                                                              : "⚠️";
  Strings facts = {"helm-risk", report.releases.size() == 1 ? what_is_compared(report, code_span)
                                                            : count_releases(report)};
  if (!report.commit.empty())
    facts.push_back("commit " + code_span(leading_columns(report.commit, 10)));
  if (!options.report_url.empty()) facts.push_back(say("[full report](<{}>)", options.report_url));
  return say("### {} {}\n\n{}\n", mark, headline.text, join(facts, " · "));
}

std::string where(const Finding& finding) {
  Strings places;
  if (!finding.location.file.empty()) places.push_back(code_span(to_text(finding.location)));
  if (!finding.path.empty()) places.push_back(code_span(report::short_path(finding.path)));
  return join(places, " at ");
}

std::string echoes(const report::Entry& entry) {
  const std::vector<report::Echo> all = echoes_of(entry);
  std::string text;
  for (std::size_t i = 0; i < std::min(all.size(), most_echoes); ++i) {
    text += say("\n  - *{}:* {}", all[i].severity, prose(all[i].text));
  }
  if (all.size() > most_echoes) text += say("\n  - and {} more", all.size() - most_echoes);
  return text;
}

std::string fact(std::string_view label, const std::string& text) {
  if (text.empty()) return "";
  return say("- **{}:**{}{}\n", label, text.starts_with('\n') ? "" : " ", text);
}

/// A long block is folded, since each release of a fleet adds its own lines.
std::string block(std::string_view language, const Strings& lines) {
  constexpr std::size_t most_unfolded_lines = 10;
  const std::string code = fenced(language, at_most(lines, most_diff_lines), "  ");
  if (lines.size() <= most_unfolded_lines) return code;
  return say("  <details><summary>Show {} lines</summary>\n\n{}\n  </details>\n\n", lines.size(),
             code);
}

std::string how_to_accept(const report::Entry& entry, const Options& options) {
  const Strings lines = acceptance_of(entry);
  const std::string text =
      lines.size() == 2
          ? fact("Or accept it",
                 say("add {} to `ignore` in `.helm-risk.yaml`",
                     code_span(how_to_accept(*entry.findings.front(), *entry.releases.front()))))
          : fact("Or accept it", "add to `.helm-risk.yaml`") + block("yaml", lines);
  if (!options.takes_replies || entry.severity == Severity::note) return text;
  return text + fact("For this pull request only",
                     say("comment {} and run the check again",
                         code_span(say("{} {}", accept_command, join(accept_ids_of(entry), " ")))));
}

Item entry_item(const Report& report, const report::Entry& entry, const Options& options) {
  const Finding& finding = *entry.findings.front();
  const std::string_view label = entry.severity == Severity::error     ? "🔴 **Error:**"
                                 : entry.severity == Severity::warning ? "🟠 **Warning:**"
                                                                       : "🔵 **Note:**";
  Strings causes = causes_of(entry);
  for (std::string& cause : causes) cause = code_span(cause);
  const std::string title = say("{} {}", label, prose(entry.headline));

  std::string text = title + "\n\n" + fact("Impact", prose(finding.impact));
  text += fact("Same cause", echoes(entry));
  if (report.releases.size() > 1) text += fact("In", prose(release_names(entry.releases, 6)));
  text += fact("Where", where(finding));
  text += fact("Caused by", list_words(causes));
  text += fact("Fix", prose(finding.fix));
  if (const Strings commands = commands_of(entry); !commands.empty()) {
    text += block("sh", commands);
  }
  text += how_to_accept(entry, options);
  return {text + "\n", title + whose(report, entry.releases) + "\n\n"};
}

Section failures(const Report& report) {
  Section section{.worth = Worth::findings};
  for (const Remark& remark : fold_remarks(report, topics::failure)) {
    const std::string title = "⛔ **Not analysed:** " + prose(release_names(remark.releases));
    Strings lines;
    for (const std::string_view line : split_lines(remark.text)) lines.emplace_back(line);
    section.items.push_back(
        {say("{}\n\n{}\n", title, fenced("text", at_most(lines, most_block_lines))),
         title + "\n\n"});
  }
  return section;
}

Section remarks(const Report& report, std::string_view title, Topic topic, Worth worth) {
  Section section{.worth = worth};
  const std::vector<Remark> folded = fold_remarks(report, topic);
  for (const Remark& remark : folded) {
    const std::string text = prose(remark.text) + whose(report, remark.releases);
    section.items.push_back({folded.size() == 1 ? text + "\n" : say("- {}\n", text)});
  }
  if (folded.size() > most_unfolded_remarks && topic != topics::notices) {
    section.opening = fold_start(say("<b>{}:</b> {}", title, folded.size()));
    section.closing = fold_end;
  } else {
    section.opening = say("**{}:**{}", title, folded.size() == 1 ? " " : "\n");
  }
  return section;
}

Section unexplained(const Report& report) {
  Section section{.worth = Worth::findings,
                  .opening = say("**{}:**\n", unexplained_title),
                  .closing = say("\n{}\n", unexplained_advice)};
  for (const std::string& file : report.unexplained)
    section.items.push_back({say("- {}\n", code_span(file))});
  return section;
}

/// As code, so that a chart's links, mentions and HTML do nothing.
Section quoted_notes(const Report& report) {
  constexpr std::size_t most_open = 2;
  Section section{.worth = Worth::notes, .closing = std::string(fold_end)};
  for (const Remark& note : fold_remarks(report, topics::upgrade_notes)) {
    const std::vector<std::string_view> lines = split_lines(note.text);
    const std::string title = say("- {}{}\n", code_span(lines[0]), whose(report, note.releases));
    section.items.push_back(
        {title + fenced("text", {lines.begin() + 1, lines.end()}, "  "), title});
  }
  section.opening = fold_start(say("<b>Upgrade notes:</b> {}", section.items.size()),
                               section.items.size() <= most_open);
  return section;
}

std::string step_item(const report::PlanStep& step) {
  return say("- **{}{}:** {}\n{}", step.phase, step.destructive ? ", destructive" : "",
             prose(step.text), step.commands.empty() ? "" : fenced("sh", step.commands, "  "));
}

/// Each is one item, since half a plan is worse than none.
Section plans(const Report& report) {
  Section section{.worth = Worth::notes, .closing = std::string(fold_end)};
  std::string summary;
  for (const report::Release& release : report.releases) {
    if (!report::has_plan_to_show(release)) continue;
    summary = report::plan_summary(*release.plan);
    std::string text;
    if (report.releases.size() > 1)
      text = say("For {}: {}\n\n", code_span(release_name(release)), summary);
    for (const report::PlanStep& step : release.plan->steps) text += step_item(step);
    section.items.push_back({text + "\n"});
  }
  const std::size_t count = section.items.size();
  section.opening =
      fold_start(count > 1 ? say("<b>Plans:</b> {} releases", count) : "<b>Plan:</b> " + summary);
  return section;
}

Section resolved(const Strings& headlines) {
  Section section{.worth = Worth::notes, .opening = "**Resolved since an earlier run:**\n"};
  for (const std::string& headline : headlines) {
    section.items.push_back({say("- ✅ ~~{}~~\n", prose(headline))});
  }
  return section;
}

Strings diff_lines(const report::Change& change, bool show_noise) {
  Strings lines;
  for (const report::Field& field : change.fields) {
    if (field.noise && !show_noise) continue;
    const std::string_view sign = field.action == "added"     ? "+"
                                  : field.action == "removed" ? "-"
                                                              : "!";
    const std::string line = say("{} {}: {}", sign, report::short_path(field.path),
                                 report::field_values(field, widest_value));
    lines.push_back(say("{}{}", trim(line), field.drift ? "  (overwrites a live edit)" : ""));
    for (const std::string& part : field.lines) {
      const std::size_t mark = part.starts_with("@@") || part.empty() ? 0 : 1;
      lines.push_back(say("{}    {}", mark == 0 ? " " : part.substr(0, 1),
                          shorten(part.substr(mark), widest_value)));
    }
  }
  return at_most(std::move(lines), most_diff_lines);
}

Section changes(const Report& report, const Options& options) {
  const std::string counts = change_counts(report, options.show_noise);
  Section section{.worth = Worth::changes};
  for (const Edit& edit : fold_changes(report, options.show_noise)) {
    const std::string name = report::change_title(*edit.change, *edit.releases.front());
    const std::string title =
        say("- {} {}{}\n", edit.change->action, code_span(name), whose(report, edit.releases));
    const Strings lines = diff_lines(*edit.change, options.show_noise);
    section.items.push_back({lines.empty() ? title : title + fenced("diff", lines, "  "), title});
  }
  if (!section.items.empty()) {
    section.opening = fold_start("<b>Changes:</b> " + counts);
    section.closing = fold_end;
  } else if (!counts.empty()) {
    section.items.push_back({say("**Changes:** {}\n", counts)});
  }
  return section;
}

}  // namespace

std::string markdown(const Report& report, const Options& options) {
  const std::vector<report::Entry> entries = report::fold_findings(report);
  Section risks{.worth = Worth::findings};
  Section notes{.worth = Worth::notes, .closing = std::string(fold_end)};
  for (const report::Entry& entry : entries) {
    (entry.severity == Severity::note ? notes : risks)
        .items.push_back(entry_item(report, entry, options));
  }
  notes.opening =
      fold_start(say("<b>Notes:</b> {}", notes.items.size()), report.fail_on == FailOn::note);
  return fit_page(
      heading(report, entries, options),
      {fleet_table(report), failures(report), std::move(risks), plans(report), unexplained(report),
       resolved(options.resolved), quoted_notes(report), std::move(notes),
       remarks(report, "Accepted", topics::accepted, Worth::notes),
       remarks(report, "Images", topics::images, Worth::background),
       remarks(report, "Restarts", topics::restarts, Worth::background),
       remarks(report, "Rollback", topics::rollback, Worth::background), changes(report, options),
       remarks(report, "Notices", topics::notices, Worth::caveats),
       remarks(report, "Not checked", topics::unchecked, Worth::caveats)},
      options.max_bytes);
}

}  // namespace risk::renderers
