#include <set>
#include <utility>

#include "analyzer/report/gate.h"
#include "analyzer/report/plan_text.h"
#include "analyzer/report/summary.h"
#include "renderers/formats.h"
#include "renderers/overview.h"
#include "renderers/terminal/changes.h"
#include "renderers/terminal/plan.h"
#include "renderers/terminal/screen.h"

namespace risk::renderers {
namespace {

constexpr std::size_t screenful = 36;
constexpr std::size_t fewest_change_lines = 8;

Span badge_of(Severity severity) {
  const Style style = severity == Severity::error     ? Style::bold_red
                      : severity == Severity::warning ? Style::bold_yellow
                                                      : Style::cyan;
  return {to_text(severity), style};
}

std::string title_of(const report::Release& release) {
  if (release.new_label.empty()) return release_name(release);
  // The labels of a repository's release name its cluster.
  const bool names_cluster = !release.operation.empty() && !release.cluster.empty();
  return say("{}{}{}{}{}: {} → {}", release.operation == "rollback" ? "rollback of " : "",
             release.name, release.ns.empty() ? "" : " in ", release.ns,
             names_cluster ? " on " + release.cluster : "", release.old_label,
             short_new_label(release));
}

class Printer {
 public:
  Printer(const report::Report& report, const Options& options)
      : report_(report), options_(options), screen_(options) {}

  std::string run() {
    const std::vector<report::Entry> entries = report::fold_findings(report_);
    print_verdict(entries);
    for (const Remark& failure : fold_remarks(report_, topics::failure)) print_failure(failure);
    for (const report::Entry& entry : entries) print_entry(entry);
    for (const report::Release& release : report_.releases) print_plan(release);
    print_upgrade_notes();

    for (const report::Release& release : report_.releases) print_release(release);
    print_unexplained();
    print_remarks("Notice", topics::notices);
    print_remarks("Unchecked", topics::unchecked);
    return screen_.finish();
  }

 private:
  bool is_fleet() const { return report_.releases.size() != 1; }
  std::size_t most(std::size_t count) const { return options_.verbose ? std::string::npos : count; }

  /// On a narrow screen the label takes a line of its own, and leaves the width to the text.
  void labelled(const Span& label, const Spans& spans) {
    if (!screen_.is_narrow()) return screen_.paragraph(label, margin(), spans);
    if (!label.text.empty()) screen_.line(label, 0, {});
    screen_.paragraph({}, margin(), spans);
  }
  std::size_t margin() const { return screen_.is_narrow() ? 2 : 11; }

  void detail(std::string_view label, const std::string& text, Style style = Style::plain) {
    if (text.empty()) return;
    screen_.paragraph({}, margin(), {{std::string(label), Style::dim}, {text, style}});
  }

  void print_verdict(const std::vector<report::Entry>& entries) {
    const report::Verdict verdict = report::verdict_of(report_);
    const bool warns = headline_of(report_, entries).tone == Tone::warning;
    const Span word =
        verdict == report::Verdict::pass
            ? Span{"PASS", warns ? Style::bold_yellow : Style::bold_green}
            : Span{verdict == report::Verdict::fail ? "FAIL" : "ERROR", Style::bold_red};
    const bool is_partial = verdict == report::Verdict::pass && !report::is_complete(report_);
    const std::string about = is_fleet() ? count_of(report_.releases.size(), "release")
                                         : title_of(report_.releases.front());
    screen_.paragraph(
        word, word.text.size() + 2,
        {{report::verdict_summary(report_, entries) + (is_partial ? " (not complete)" : ""),
          Style::bold},
         {" · " + about, Style::dim}});
  }

  void print_failure(const Remark& failure) {
    const Releases& releases = failure.releases;
    screen_.gap();
    labelled({"failed", Style::bold_red}, {{releases.size() == 1 ? title_of(*releases.front())
                                                                 : release_names(releases, most(6)),
                                            Style::bold}});
    for (const std::string_view line : split_lines(failure.text)) detail("", std::string(line));
  }

  void print_note(const report::Entry& entry) {
    const report::Finding& first = *entry.findings.front();
    const std::size_t others = entry.findings.size() - 1;
    const bool hides_others = others > 0 && first.headline.empty();
    if (!std::exchange(after_note_, true)) screen_.gap();
    labelled(badge_of(entry.severity),
             {{entry.headline + (hides_others ? say(" (and {} more)", others) : "")}});
    Strings facts{first.impact, to_text(report::Location{first.location.file, first.location.line}),
                  first.rule};
    std::erase(facts, "");
    detail("", join(facts, " · "), Style::dim);
    print_releases(entry);
  }

  void print_entry(const report::Entry& entry) {
    if (entry.severity == Severity::note && !options_.verbose) return print_note(entry);
    const report::Finding& first = *entry.findings.front();
    screen_.gap();
    labelled(badge_of(entry.severity), {{entry.headline, Style::bold}});
    const bool first_is_said = contains(entry.headline, first.message);
    if (first_is_said) detail("", first.impact);
    print_members(entry, first_is_said ? 1 : 0);
    print_releases(entry);
    detail("at: ", to_text(first.location) + " · " + first.rule, Style::dim);
    detail("caused by: ", join(causes_of(entry), ", "));
    detail("fix: ", first.fix);
    print_commands(entry);
    print_acceptance(entry);
  }

  /// The entry fails the gate until each of its gravest findings is accepted.
  void print_acceptance(const report::Entry& entry) {
    // Whoever checks a live release is about to act, and not to edit a config.
    if (!entry.releases.front()->operation.empty() && !options_.verbose) return;
    std::set<std::string> lines;
    for (std::size_t index = 0; index < entry.releases.size(); ++index) {
      for (const report::Finding* finding : entry.by_release[index]) {
        if (finding->severity == entry.severity)
          lines.insert(report::how_to_accept(*finding, *entry.releases[index]));
      }
    }
    detail("or accept it under ignore: ", list_of(lines, most(2)), Style::dim);
  }

  void print_members(const report::Entry& entry, std::size_t from) {
    const std::size_t left = entry.findings.size() - from;
    const std::size_t shown = left <= most(4) ? left : 3;
    std::set<std::string_view> impacts;
    if (from > 0) impacts.insert(entry.findings.front()->impact);
    for (std::size_t i = from; i < from + shown; ++i) {
      const report::Finding& finding = *entry.findings[i];
      const bool is_new = !finding.impact.empty() && impacts.insert(finding.impact).second;
      screen_.paragraph({std::string(margin(), ' ') + "• ", Style::dim}, margin() + 2,
                        {{finding.message + (is_new ? ". " + finding.impact : "")}});
    }
    if (shown < left)
      detail("• ", say("and {} more; --verbose lists them", left - shown), Style::dim);
  }

  void print_commands(const report::Entry& entry) {
    const Strings commands = commands_of(entry);
    const auto awaits_decision = [](const report::Release* release) {
      return release->plan && !release->plan->remaining.empty();
    };
    if (!commands.empty() && std::ranges::any_of(entry.releases, awaits_decision))
      detail("", "Run these only once the plan's decisions are made:", Style::yellow);
    const std::size_t shown = commands.size() <= most(8) ? commands.size() : 6;
    for (std::size_t i = 0; i < shown; ++i)
      screen_.line({}, margin() + 2, {{commands[i], Style::cyan}});
    if (shown < commands.size()) detail("", "… --verbose lists all commands", Style::dim);
  }

  void print_releases(const report::Entry& entry) {
    if (is_fleet()) detail("in: ", release_names(entry.releases, most(6)));
  }

  void print_plan(const report::Release& release) {
    if (!report::has_plan_to_show(release) || ++plans_ > most(3)) return;
    screen_.gap();
    labelled({"Plan", Style::bold}, {{(is_fleet() ? release_name(release) + ": " : "") +
                                          report::plan_summary(*release.plan),
                                      Style::bold},
                                     {" · --format script prints it to run", Style::dim}});
    print_steps(*release.plan, options_.verbose, margin(), screen_);
  }

  void print_rollback(const report::Release& release) {
    if (!release.rollback || release.changes.empty()) return;
    const bool works = release.rollback->verdict == report::RollbackVerdict::works;
    labelled({"Rollback", Style::bold},
             {{report::rollback_line(release), works ? Style::plain : Style::yellow}});
  }

  void print_upgrade_notes() {
    const std::vector<Remark> notes = fold_remarks(report_, topics::upgrade_notes);
    Strings further;
    for (std::size_t index = 0; index < notes.size(); ++index) {
      std::vector<std::string_view> lines = split_lines(notes[index].text);
      std::erase_if(lines, [](std::string_view line) { return trim(line).empty(); });
      if (index >= most(3)) {
        further.emplace_back(lines[0]);
        continue;
      }
      if (index == 0) screen_.gap();
      labelled({index == 0 ? "Read first" : "", Style::bold},
               {{std::string(lines[0]), Style::bold}});
      if (is_fleet()) detail("in: ", release_names(notes[index].releases, most(6)));
      const std::size_t shown = std::min(lines.size(), most(9));
      for (std::size_t line = 1; line < shown; ++line) {
        screen_.paragraph({std::string(margin(), ' ') + "│ ", Style::dim}, margin() + 2,
                          {{std::string(lines[line])}});
      }
      if (shown < lines.size()) detail("", "… --verbose shows more", Style::dim);
    }
    if (!further.empty()) detail("", say("… also {}", join(further, "; ")), Style::dim);
  }

  void print_list(const std::string& label, const std::vector<Spans>& lines,
                  std::size_t most_lines) {
    const std::size_t shown = lines.size() <= most(most_lines) ? lines.size() : most_lines - 1;
    for (std::size_t i = 0; i < shown; ++i) labelled({i == 0 ? label : "", Style::bold}, lines[i]);
    if (shown < lines.size()) detail("", say("… and {} more", lines.size() - shown), Style::dim);
  }

  void print_release(const report::Release& release) {
    if (release.changes.empty() && release.suppressed.empty() && release.hidden_changes == 0)
      return;
    screen_.gap();
    if (is_fleet()) screen_.paragraph({}, 0, {{title_of(release), Style::bold}});
    std::vector<Spans> accepted;
    for (const report::Finding& finding : release.suppressed) {
      const std::string& until = finding.accepted_until;
      accepted.push_back(
          {{finding.message},
           {" · " + finding.accepted_reason + (until.empty() ? "" : ", until " + until),
            Style::dim}});
    }
    print_list("Accepted", accepted, 4);
    std::vector<Spans> images;
    for (const std::string& image : topics::images(release)) images.push_back({{image}});
    print_list("Images", images, 8);
    std::vector<Spans> restarts;
    for (const report::Restart& restart : report::restarts_of(release)) {
      restarts.push_back(
          {{list_words(restart.workloads, most(4))}, {" (" + restart.reasons + ")", Style::dim}});
    }
    print_list("Restarts", restarts, 5);
    print_rollback(release);
    print_change_list(release);
  }

  void print_change_list(const report::Release& release) {
    if (release.changes.empty() && release.hidden_changes == 0) return;
    labelled({"Changes", Style::bold}, change_summary(release, options_));
    if (!options_.lists_changes) return;
    if (is_fleet() && !options_.verbose && screen_.line_count() > 2 * screenful) return;
    const std::size_t used =
        screen_.line_count() + release.unchecked.size() + release.notices.size();
    print_changes(release, options_,
                  std::max(fewest_change_lines, screenful - std::min(used, screenful)), screen_);
  }

  void print_unexplained() {
    if (report_.unexplained.empty()) return;
    screen_.gap();
    labelled({"Files", Style::bold_yellow}, {{std::string(unexplained_title), Style::bold}});
    std::vector<Spans> lines;
    for (const std::string& file : report_.unexplained) lines.push_back({{file}});
    print_list("", lines, 10);
    detail("fix: ", std::string(unexplained_advice));
  }

  void print_remarks(const std::string& label, Topic topic) {
    std::vector<Spans> lines;
    for (const Remark& remark : fold_remarks(report_, topic)) {
      const bool is_of_all = remark.releases.size() == report_.releases.size();
      lines.push_back({{is_of_all ? "" : release_names(remark.releases, most(2)) + ": "},
                       {remark.text, Style::dim}});
    }
    if (is_fleet() && !lines.empty()) screen_.gap();
    print_list(label, lines, is_fleet() ? 20 : 8);
  }

  const report::Report& report_;
  const Options& options_;
  Screen screen_;
  bool after_note_ = false;
  std::size_t plans_ = 0;
};

}  // namespace

std::string terminal(const report::Report& report, const Options& options) {
  return Printer(report, options).run();
}

}  // namespace risk::renderers
