#pragma once

#include <span>
#include <string>
#include <string_view>

#include "analyzer/report/report.h"

namespace risk::renderers {

/// Starts a comment on a pull request that accepts findings.
constexpr std::string_view accept_command = "/helm-risk accept";

struct Options {
  bool show_noise = false;
  /// For the terminal, which otherwise keeps to about one screen.
  bool verbose = false;
  /// For the terminal: whether each change is listed below their count.
  bool lists_changes = true;
  bool color = false;
  /// Terminal columns; 0 if the output is no terminal.
  std::size_t width = 0;
  /// For markdown, which then drops diffs before findings; 0 is no limit.
  std::size_t max_bytes = 0;
  /// For markdown: the headlines of findings that an earlier report had and this one has not.
  Strings resolved;
  /// For markdown: where the HTML report is; may be empty.
  std::string report_url;
  /// For markdown: whether it is a comment, to which a reply can accept a finding.
  bool takes_replies = false;
};

std::string terminal(const report::Report& report, const Options& options);
/// The terminal's report as comments, and then the changes as a unified diff of YAML.
std::string diff(const report::Report& report, const Options& options);
std::string json(const report::Report& report, const Options& options);
std::string markdown(const report::Report& report, const Options& options);
std::string html(const report::Report& report, const Options& options);
std::string sarif(const report::Report& report, const Options& options);
std::string junit(const report::Report& report, const Options& options);
/// Workflow commands that GitHub Actions shows as annotations.
std::string github(const report::Report& report, const Options& options);
/// A GitLab Code Quality report.
std::string gitlab(const report::Report& report, const Options& options);
/// The plans, as a bash script.
std::string script(const report::Report& report, const Options& options);

struct Format {
  std::string_view name;
  std::string (*render)(const report::Report&, const Options&);
};

std::span<const Format> formats();

}  // namespace risk::renderers
