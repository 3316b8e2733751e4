#include "analyzer/report/plan_text.h"
#include "analyzer/report/summary.h"
#include "renderers/formats.h"
#include "renderers/html/assets.h"
#include "renderers/html/cards.h"
#include "renderers/html/element.h"
#include "renderers/html/side_by_side.h"
#include "renderers/overview.h"

namespace risk::renderers {
namespace {

using report::Report;
using web::element;
using web::filter_key;
using web::tag;
using web::text_element;

constexpr std::size_t most_unfolded_fields = 40;

constexpr std::string_view page = R"(<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'; script-src 'unsafe-inline'">
<link rel="icon" href="data:,">
<title>{} · helm-risk</title>
<style>{}</style>
</head>
<body>
{}
<main>
{}</main>
<p id="no-match" hidden>Nothing matches the filters.</p>
<footer>helm-risk {}</footer>
<script>{}</script>
</body>
</html>
)";

std::string whose_aside(const Report& report, const Releases& releases) {
  if (report.releases.size() == 1) return "";
  return text_element(R"(small class="aside")", release_names(releases, 3));
}

std::string section(std::string_view id, std::string_view title, const std::string& body,
                    std::string_view remark = {}) {
  if (body.empty()) return "";
  return element(say(R"(section id="{}")", id),
                 element("h2", say("{} {}", title, text_element("small", remark))) + body) +
         "\n";
}

std::string rows(const std::string& items) {
  return items.empty() ? "" : element(R"(div class="rows")", items);
}

std::string banner(const Report& report, const Headline& headline) {
  const std::string_view tone = headline.tone == Tone::pass   ? "pass"
                                : headline.tone == Tone::fail ? "fail"
                                                              : "warning";
  return element(
      say(R"(header class="{}")", tone),
      text_element("h1", headline.text) + text_element("p", what_is_compared(report, to_text)));
}

std::string checkbox(std::string_view tone, std::string_view attributes, std::string_view label) {
  return element(say(R"(label class="{}")", tone),
                 say(R"(<input type="checkbox" {}>{})", attributes, label));
}

std::string filters(const Report& report, const std::vector<report::Entry>& entries,
                    bool show_noise) {
  std::string controls = R"(<input type="search" name="search" aria-label="Filter" )"
                         R"(placeholder="Filter by object, rule, field or value">)";
  std::string options = R"(<option value="">All releases</option>)";
  std::size_t noise = 0;
  for (const report::Release& release : report.releases) {
    noise += report::noise_count(release);
    options += text_element(say(R"(option value="{}")", &release - report.releases.data()),
                            say("{} · {}", release_name(release), release.new_label));
  }
  if (report.releases.size() > 1) {
    controls += element(R"(select name="release" aria-label="Release")", options);
  }
  for (const Severity severity : {Severity::error, Severity::warning, Severity::note}) {
    const std::size_t count = report::count_entries(entries, severity);
    if (count == 0) continue;
    controls += checkbox(to_text(severity), say(R"(name="severity" value="{}" checked)", severity),
                         count_of(count, to_text(severity)));
  }
  if (noise > 0) {
    controls +=
        checkbox("plain", show_noise ? R"(name="noise" checked)" : R"(name="noise")", "Noise");
  }
  return element(R"(form id="filters" role="search" hidden)", controls);
}

std::string remarks(const Report& report, std::string_view id, std::string_view title,
                    Topic topic) {
  std::string items;
  for (const Remark& remark : fold_remarks(report, topic)) {
    items += element(R"(div class="row" )" + filter_key(report, remark.releases),
                     text_element(topic == topics::images ? "code" : "span", remark.text) +
                         whose_aside(report, remark.releases));
  }
  return section(id, title, rows(items));
}

std::string unexplained_section(const Report& report) {
  std::string items;
  for (const std::string& file : report.unexplained)
    items += element(R"(div class="row" )" + filter_key(report, {}), text_element("code", file));
  return section("unexplained", unexplained_title, rows(items), unexplained_advice);
}

std::string note_rows(const Report& report) {
  std::string items;
  for (const Remark& note : fold_remarks(report, topics::upgrade_notes)) {
    const std::size_t end = note.text.find('\n');
    items +=
        element(R"(div class="row quote" )" + filter_key(report, note.releases),
                text_element("b", note.text.substr(0, end)) + whose_aside(report, note.releases) +
                    text_element("pre", note.text.substr(end + 1)));
  }
  return rows(items);
}

std::string plan_rows(const Report& report) {
  std::string items;
  for (const report::Release& release : report.releases) {
    if (!report::has_plan_to_show(release)) continue;
    std::string steps;
    for (const report::PlanStep& step : release.plan->steps) {
      steps += element("li", tag(step.destructive ? "warning" : "plain", to_text(step.phase)) +
                                 " " + escape_markup(step.text) +
                                 text_element("pre", join(step.commands, "\n")));
    }
    items += element(R"(div class="row quote" )" + filter_key(report, {&release}),
                     text_element("b", report::plan_summary(*release.plan)) +
                         whose_aside(report, {&release}) + element("ol", steps));
  }
  return rows(items);
}

std::string change_item(const Report& report, const Edit& edit, const std::string& id,
                        bool is_open) {
  const report::Change& change = *edit.change;
  const std::string action = to_text(change.action);
  const std::string summary = tag(action, action) +
                              text_element("span", change_title(change, *edit.releases.front())) +
                              (change.restarts_pods ? tag("plain", "restarts pods") : "") +
                              whose_aside(report, edit.releases);
  const std::string source = text_element("small", to_text(change.location));
  return element(
      say(R"(details class="change{}" id="{}" {}{})", report::is_notable(change) ? "" : " noise",
          id, filter_key(report, edit.releases), is_open && !change.fields.empty() ? " open" : ""),
      element("summary", summary) + element("p", source) + web::side_by_side(change));
}

/// Also records in `anchors` where each change is.
std::string changes(const Report& report, web::Anchors& anchors) {
  const std::vector<Edit> edits = fold_changes(report, true, true);
  std::size_t fields = 0;
  for (const Edit& edit : edits) {
    for (const report::Field& field : edit.change->fields) fields += field.noise ? 0 : 1;
  }
  std::string items;
  for (const Edit& edit : edits) {
    const report::Change& change = *edit.change;
    const web::Anchor anchor{say("change-{}", &edit - edits.data()), to_text(change.action)};
    items += change_item(report, edit, anchor.id, fields <= most_unfolded_fields) + "\n";
    if (!report::is_notable(change)) continue;
    anchors[{edit.releases.front(), to_text(change.object)}] = anchor;
    if (!change.from) continue;
    // Helm renames by deleting and creating, which is often the very harm.
    anchors[{edit.releases.front(), to_text(change.object)}].action = "added";
    anchors[{edit.releases.front(), to_text(*change.from)}] = {anchor.id, "removed"};
  }
  return section("changes", "Changes", rows(items), change_counts(report, true));
}

}  // namespace

std::string html(const Report& report, const Options& options) {
  const std::vector<report::Entry> entries = report::fold_findings(report);
  const Headline headline = headline_of(report, entries);
  web::Anchors anchors;
  const std::string changed = changes(report, anchors);
  const std::string sections =
      section("findings", "Findings", web::cards(report, entries, anchors)) +
      section("plan", "Plan", plan_rows(report)) + unexplained_section(report) +
      section("upgrade-notes", "Upgrade notes", note_rows(report)) +
      remarks(report, "accepted", "Accepted risks", topics::accepted) +
      remarks(report, "images", "Images", topics::images) +
      remarks(report, "restarts", "Restarts", topics::restarts) +
      remarks(report, "rollback", "Rollback", topics::rollback) + changed +
      remarks(report, "notices", "Notices", topics::notices) +
      remarks(report, "unchecked", "Not checked", topics::unchecked);
  return say(page, escape_markup(headline.text), web::style,
             banner(report, headline) + filters(report, entries, options.show_noise), sections,
             HELM_RISK_VERSION, web::script);
}

}  // namespace risk::renderers
