#include "cli/output.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <algorithm>
#include <limits>

#include "analyzer/base/error.h"
#include "analyzer/redact/hidden_values.h"
#include "analyzer/report/gate.h"
#include "analyzer/report/selection.h"
#include "analyzer/system/files.h"
#include "cli/forge/step_summary.h"
#include "renderers/formats.h"
#include "rules/catalog.h"

namespace risk::cli {
namespace {

struct ReportFile {
  const renderers::Format& format;
  std::string path;
};

std::vector<std::string_view> format_names() {
  std::vector<std::string_view> names;
  for (const renderers::Format& format : renderers::formats()) names.push_back(format.name);
  return names;
}

const renderers::Format& format_named(std::string_view name) {
  for (const renderers::Format& format : renderers::formats()) {
    if (format.name == name) return format;
  }
  const std::vector<std::string_view> names = format_names();
  throw Error(
      say("unknown format '{}'; there are {}", name, join({names.begin(), names.end()}, ", ")));
}

std::vector<ReportFile> report_files(const Arguments& arguments) {
  std::vector<ReportFile> files;
  for (const std::string& value : arguments.values("report")) {
    const std::size_t sign = value.find('=');
    if (sign == std::string::npos || sign + 1 == value.size())
      throw Error(say("--report takes FORMAT=FILE, not '{}'", value));
    if (value.substr(sign + 1) == "-")
      throw Error("--report writes a file; for standard output use --format");
    files.push_back({format_named(value.substr(0, sign)), value.substr(sign + 1)});
  }
  return files;
}

bool wants_color(const Arguments& arguments) {
  const std::string choice =
      arguments.is_on("no-color") ? "never" : arguments.value("color").value_or("auto");
  if (choice != "auto") return choice == "always";
  // helmfile says so in place of a flag, which Helm 4 would take for its own.
  if (const std::string told = environment("HELM_DIFF_COLOR"); !told.empty()) return told == "true";
  return isatty(STDOUT_FILENO) != 0 && environment("NO_COLOR").empty() &&
         environment("TERM") != "dumb";
}

std::size_t terminal_width() {
  winsize size{};
  if (ioctl(STDOUT_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) return size.ws_col;
  return static_cast<std::size_t>(
      std::max<std::int64_t>(0, parse_integer(environment("COLUMNS")).value_or(0)));
}

report::Selection selection_of(const Arguments& arguments) {
  report::Selection selection{.only = arguments.items("only"),
                              .except = arguments.items("suppress"),
                              .dropped_lines = arguments.values("suppress-output-line-regex")};
  if (const std::optional<std::string> given = arguments.value("context")) {
    const std::optional<std::int64_t> lines = parse_integer(*given);
    if (!lines || *lines < -1)
      throw Error(say("--context takes a number of lines, or -1 for all, not '{}'", *given));
    selection.context =
        *lines < 0 ? std::numeric_limits<std::size_t>::max() : static_cast<std::size_t>(*lines);
  }
  selection.check();
  return selection;
}

/// helmfile upgrades a release on 2, skips it on 0, and stops on anything else.
int detailed_exit_code(const report::Report& report, bool counts_drift) {
  if (report::verdict_of(report) != report::Verdict::pass) return 1;
  const auto needs_upgrade = [&](const report::Release& release) {
    return release.differs ||
           (counts_drift && (!release.changes.empty() || release.hidden_changes > 0));
  };
  return std::ranges::any_of(report.releases, needs_upgrade) ? 2 : 0;
}

}  // namespace

Flags output_flags() {
  return {
      {"format", "FORMAT", "The format on standard output; terminal by default.", 0,
       format_names()},
      {"report", "FORMAT=FILE", "Also write this format to a file. Repeatable."},
      {"fail-on",
       "LEVEL",
       "What makes the exit code 2; error by default.",
       0,
       {fail_on_names.words.begin(), fail_on_names.words.end()}},
      {"accept", "FINGERPRINT", "Accept this finding or change id, for this run. Repeatable."},
      {"strict", "", "Exit with 1 unless all that changes was analysed."},
      {"detailed-exitcode", "",
       "As for helm-diff: 1 if the gate fails, else 2 if the manifests differ."},
      {"only", "KIND[/NAME]", "Show only these objects' changes. Takes globs; repeatable."},
      {"context", "N", "Lines around each change in the diff format; 3 by default, -1 for all.",
       'C'},
      {"verbose", "", "Show every finding and change in full, however long.", 'v'},
      {"show-noise", "", "Also show version labels, checksums and the like."},
      {"show-secrets", "", "Show the values of Secrets and credentials. Terminal and diff only."},
      {"hide-values", "", "Name the paths that change, and show no value or line of a file."},
      {"color",
       "WHEN",
       "Colour; by default on a terminal, unless NO_COLOR is set.",
       0,
       {"auto", "always", "never"},
       "always"},
      {"no-color", "", "The same as --color=never."},
  };
}

Secrets secrets_wanted(const Arguments& arguments) {
  const bool writes_files = !report_files(arguments).empty();
  if (!arguments.is_on("show-secrets")) return Secrets::masked;
  if (arguments.is_on("hide-values")) throw Error("--show-secrets contradicts --hide-values");
  if (writes_files ||
      !is_one_of(arguments.value("format").value_or("terminal"), {"terminal", "diff"})) {
    throw Error(
        "--show-secrets works only with the terminal format or diff, and not with --report");
  }
  return Secrets::revealed;
}

std::optional<std::size_t> context_wanted(const Arguments& arguments) {
  constexpr std::size_t usual = 3;
  const std::size_t context = selection_of(arguments).context.value_or(usual);
  const auto shows_objects = [](std::string_view name) {
    return is_one_of(name, {"diff", "json", "html"});
  };
  bool is_shown =
      arguments.is_on("verbose") || shows_objects(arguments.value("format").value_or(""));
  for (const ReportFile& file : report_files(arguments))
    is_shown |= shows_objects(file.format.name);
  return is_shown && !arguments.is_on("hide-values") ? std::optional(context) : std::nullopt;
}

void apply_report_flags(const Arguments& arguments, report::Report& report) {
  report.fail_on = parse_fail_on(arguments.value("fail-on").value_or("")).value_or(report.fail_on);
  report.is_strict = report.is_strict || arguments.is_on("strict");
  std::vector<report::Acceptance> acceptances;
  for (const std::string& id : arguments.values("accept"))
    acceptances.push_back({id, "for this run, with --accept"});
  report = report::with_accepted(std::move(report), acceptances);
  report = report::with_selection(std::move(report), selection_of(arguments));
  if (arguments.is_on("hide-values")) report = without_values(std::move(report), rules::all());
}

int publish(report::Report report, const Arguments& arguments) {
  apply_report_flags(arguments, report);
  renderers::Options options{.show_noise = arguments.is_on("show-noise"),
                             .verbose = arguments.is_on("verbose")};
  for (const ReportFile& file : report_files(arguments))
    write_file(file.path, file.format.render(report, options));
  if (arguments.value("format") == "github") forge::append_step_summary(report, options);
  options.color = wants_color(arguments);
  options.width = terminal_width();
  write_standard_output(
      format_named(arguments.value("format").value_or("terminal")).render(report, options));
  if (arguments.is_on("detailed-exitcode"))
    return detailed_exit_code(report, arguments.is_on("three-way-merge"));
  return static_cast<int>(report::verdict_of(report));
}

}  // namespace risk::cli
