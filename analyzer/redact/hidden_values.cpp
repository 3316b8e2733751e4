#include "analyzer/redact/hidden_values.h"

#include <re2/re2.h>

#include <algorithm>

#include "analyzer/diff/embedded.h"

namespace risk {
namespace {

/// Lists are also keyed by hosts, paths and the like, and `-pVALUE` reads as one flag.
std::string item_without_value(const std::string& key, const std::string& value) {
  static const RE2 flag(R"(--[\w.-]+|-\w)");
  const bool is_name = key == "name" || (key == "flag" && RE2::FullMatch(value, flag));
  return say("[{}={}]", key, is_name ? value : std::string(secret_mask));
}

std::string path_without_values(std::string_view path) {
  static const RE2 item(R"(\[(\w+)=("(?:[^"\\]|\\.)*"|[^\]]*)\])", RE2::Latin1);
  static const RE2 step(R"re(\.?([\w-]+)|\["((?:[^"\\]|\\.)*)"\]|\[\d*\])re", RE2::Latin1);
  std::string shown;
  re2::StringPiece rest = path;
  for (std::size_t depth = 0; !rest.empty(); ++depth) {
    const char* start = rest.data();
    std::string first;
    std::string second;
    if (RE2::Consume(&rest, item, &first, &second)) {
      shown += item_without_value(first, second);
      continue;
    }
    if (!RE2::Consume(&rest, step, &first, &second)) break;
    shown.append(start, rest.data());
    // In a text that merely looks like settings, what reads as a key may be a piece of a value.
    if (depth == 1 && path.starts_with("data") && !names_structured_file(first + second)) break;
  }
  return shown;
}

report::Finding finding_without_values(const report::Finding& finding,
                                       std::span<const Rule* const> rules) {
  const auto rule = std::ranges::find(rules, finding.rule, &Rule::id);
  const bool is_known = rule != rules.end();
  return {.rule = finding.rule,
          .severity = finding.severity,
          .object = finding.object,
          .path = path_without_values(finding.path),
          .message = say("{}: {}", finding.object, is_known ? (*rule)->summary : finding.rule),
          .fix = std::string(is_known ? (*rule)->fix : ""),
          .location = finding.location,
          .causes = finding.causes,
          .group = finding.group,
          .fingerprint = finding.fingerprint,
          .accepted_reason = finding.accepted_reason,
          .accepted_until = finding.accepted_until};
}

std::vector<report::Field> fields_without_values(const std::vector<report::Field>& fields) {
  std::vector<report::Field> shown;
  for (const report::Field& field : fields) {
    shown.push_back({.path = path_without_values(field.path),
                     .noise = field.noise,
                     .redacted = true,
                     .drift = field.drift,
                     .action = field.action});
  }
  return shown;
}

/// The usual blind spots have nothing in them but kinds and numbers.
bool quotes_nothing(const std::string& sentence) {
  static const RE2 usual(
      R"(The live cluster \(no --live\): [a-z, ]+\.|What \d+ hook jobs? will do\.|)"
      R"(The cluster's version \(no --kube-version\): [\d.]+ is assumed\.|)"
      R"(The snapshot does not cover [\w, ]+\.)");
  return RE2::FullMatch(sentence, usual);
}

report::Release release_without_values(const report::Release& release,
                                       std::span<const Rule* const> rules) {
  report::Release shown{.name = release.name,
                        .ns = release.ns,
                        .cluster = release.cluster,
                        .operation = release.operation,
                        .old_label = release.old_label,
                        .new_label = release.new_label,
                        .old_chart = release.old_chart,
                        .new_chart = release.new_chart,
                        .skipped = release.skipped,
                        .has_gaps = release.has_gaps,
                        .hidden_changes = release.hidden_changes,
                        .differs = release.differs,
                        .notices = release.notices};
  if (release.error) shown.error = hidden_text;
  if (release.rollback) shown.rollback = {release.rollback->verdict};
  if (release.plan) {
    shown.plan = {
        {{.text = "The steps may quote values, which are hidden. Make the plan with values shown"}},
        release.plan->remaining};
  }
  for (const report::Finding& finding : release.findings)
    shown.findings.push_back(finding_without_values(finding, rules));
  for (const report::Finding& finding : release.suppressed)
    shown.suppressed.push_back(finding_without_values(finding, rules));
  for (const report::UpgradeNote& note : release.upgrade_notes) {
    shown.upgrade_notes.push_back(
        {note.chart, note.version, note.file, note.version, "The text is hidden, as values are."});
  }
  for (const report::Change& change : release.changes) {
    shown.changes.push_back({.action = change.action,
                             .object = change.object,
                             .from = change.from,
                             .lifecycle = change.lifecycle,
                             .restarts_pods = change.restarts_pods,
                             .restart_reasons = change.restart_reasons,
                             .fields = fields_without_values(change.fields),
                             .location = change.location});
  }
  std::ranges::copy_if(release.unchecked, std::back_inserter(shown.unchecked), quotes_nothing);
  if (shown.unchecked.size() < release.unchecked.size())
    shown.unchecked.emplace_back("Something whose description may quote values, which are hidden.");
  return shown;
}

}  // namespace

report::Report without_values(report::Report report, std::span<const Rule* const> rules) {
  for (report::Release& release : report.releases) release = release_without_values(release, rules);
  return report;
}

}  // namespace risk
