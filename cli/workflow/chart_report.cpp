#include "cli/workflow/chart_report.h"

#include <filesystem>

#include "analyzer/base/error.h"

namespace risk::cli {

Redactor redactor_for(std::initializer_list<Node> values) {
  Redactor redactor;
  for (const Node& tree : values) redactor.learn(tree);
  return redactor;
}

void with_scrubbed_errors(const std::function<void()>& work,
                          const std::function<Redactor()>& redactor) {
  try {
    work();
  } catch (const Error& error) {
    throw Error(redactor().scrub(error.what()));
  }
}

void name_values_as_causes(report::Release& release) {
  for (report::Finding& finding : release.findings) {
    if (finding.rule.starts_with("values/")) finding.causes = {finding.object.name};
  }
}

void locate_in_templates(const Chart& chart, const std::string& render_name,
                         report::Release& release) {
  const auto locate = [&](report::Location& location) {
    if (location.file != render_name) return;
    const std::string& path = location.template_path;
    location.line = 0;
    if (chart.folder.empty()) {
      location.file = path.empty() ? chart.label : path;
      return;
    }
    // A subchart may be an archive or not there at all, but Chart.yaml names it.
    std::string within = path.substr(path.find('/') + 1);
    if (within.empty() || within.starts_with("charts/")) within = "Chart.yaml";
    location.file = (std::filesystem::path(chart.folder) / within).lexically_normal();
  };
  for (report::Finding& finding : release.findings) locate(finding.location);
  for (report::Finding& finding : release.suppressed) locate(finding.location);
  for (report::Change& change : release.changes) locate(change.location);
}

}  // namespace risk::cli
