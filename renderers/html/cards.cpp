#include "renderers/html/cards.h"

#include "analyzer/report/summary.h"
#include "renderers/html/element.h"

namespace risk::renderers::web {
namespace {

using report::Finding;
using report::Report;

std::string snippet(std::string_view text) {
  return element(R"(pre class="snippet")", text_element("code", text));
}

std::string severity_tag(Severity severity) { return tag(to_text(severity), to_text(severity)); }

std::string fact(std::string_view label, const std::string& inner) {
  return inner.empty() ? "" : element("dt", label) + element("dd", inner);
}

std::string facts(const Report& report, const report::Entry& entry) {
  const Finding& finding = *entry.findings.front();
  std::string echoes;
  for (const report::Echo& echo : echoes_of(entry)) {
    echoes += element("li", severity_tag(echo.severity) + " " + escape_markup(echo.text));
  }
  std::string fix = escape_markup(finding.fix);
  for (const std::string& command : commands_of(entry)) fix += snippet(command);
  std::string where = text_element("code", to_text(finding.location));
  if (!finding.path.empty()) where += element("div", text_element("code", finding.path));
  const std::string releases = release_names(entry.releases, entry.releases.size());
  const std::string accept = "<summary>Add to <code>.helm-risk.yaml</code></summary>";
  return element("dl",
                 fact("Impact", escape_markup(finding.impact)) +
                     fact("Same cause", echoes.empty() ? "" : element("ul", echoes)) +
                     fact("In", report.releases.size() > 1 ? escape_markup(releases) : "") +
                     fact("Where", where) + fact("Fix", fix) +
                     fact("Or accept it",
                          element("details", accept + snippet(join(acceptance_of(entry), "\n")))));
}

}  // namespace

std::string cards(const Report& report, const std::vector<report::Entry>& entries,
                  const Anchors& anchors) {
  std::string html;
  for (const Remark& failure : fold_remarks(report, topics::failure)) {
    const std::string header =
        tag("error", "not analysed") + text_element("h3", release_names(failure.releases));
    html += element(R"(article class="card error" )" + filter_key(report, failure.releases),
                    element("header", header) + text_element("pre", failure.text));
  }
  for (const report::Entry& entry : entries) {
    const std::string severity = to_text(entry.severity);
    const std::string header = severity_tag(entry.severity) +
                               text_element("code", entry.findings.front()->rule) +
                               text_element("h3", entry.headline);
    html += element(say(R"(article class="card {}" data-severity="{}" {})", severity, severity,
                        filter_key(report, entry.releases)),
                    element("header", header) + chain(entry, anchors) + facts(report, entry));
  }
  return html;
}

}  // namespace risk::renderers::web
