#include "cli/procedure.h"

#include <algorithm>
#include <filesystem>

#include "analyzer/source/helm/helm.h"
#include "analyzer/system/files.h"
#include "cli/helm_flags.h"

namespace risk::cli {
namespace {

/// Those of `helm upgrade` and `helm rollback` that no group of helm_flags.h has. `--dry-run` is
/// left out, since the plan is to upgrade.
Flags action_flags() {
  return {{"atomic"},
          {"cleanup-on-fail"},
          {"create-namespace"},
          {"dependency-update"},
          {"description", "TEXT"},
          {"disable-openapi-validation"},
          {"force"},
          {"force-conflicts"},
          {"force-replace"},
          {"hide-notes"},
          {"history-max", "N"},
          {"install"},
          {"labels", "KEY=VALUE"},
          {"no-hooks"},
          {"recreate-pods"},
          {"render-subchart-notes"},
          {"reset-then-reuse-values"},
          {"reset-values"},
          {"reuse-values"},
          {"rollback-on-failure"},
          {"server-side"},
          {"skip-crds"},
          {"take-ownership"},
          {"timeout", "DURATION"},
          {"wait"},
          {"wait-for-jobs"}};
}

/// It was read once, and is gone.
bool names_pipe(const Arguments::Given& given) {
  if (given.name != "values" && given.name != "set-file") return false;
  return std::ranges::any_of(split(given.value, ','), [&](std::string_view item) {
    const std::string_view path = given.name == "values" ? item : item.substr(item.find('=') + 1);
    std::error_code ignored;
    return path == "-" || path == "/dev/stdin" || std::filesystem::is_fifo(path, ignored);
  });
}

ArgumentList repeated(const Arguments& arguments, const Flags& flags,
                      std::string_view prefix = {}) {
  ArgumentList list;
  for (Arguments::Given given : arguments.flags) {
    if (!given.name.starts_with(prefix)) continue;
    given.name.erase(0, prefix.size());
    const auto flag = std::ranges::find(flags, given.name, &Flag::name);
    if (flag == flags.end()) continue;
    if (flag->value.empty()) {
      // A switch takes its value only after a sign.
      const bool is_bare = given.value == "true" && given.name != "server-side";
      list.push_back({is_bare ? given.name : say("{}={}", given.name, given.value)});
    } else {
      const bool is_variable = given.name == "password" || names_pipe(given);
      list.push_back({given.name, given.value, is_variable ? given.name : ""});
    }
  }
  return list;
}

void append(const ArgumentList& more, ArgumentList& list) {
  list.insert(list.end(), more.begin(), more.end());
}

}  // namespace

Procedure live_procedure(std::string_view verb, const Arguments& arguments) {
  Procedure procedure{.helm = helm_program()};
  if (!environment("HELM_PLUGIN_NAME").empty())
    procedure.own_program = {procedure.helm, environment("HELM_PLUGIN_NAME")};
  procedure.command = {{"", std::string(verb)}, {"", arguments.operands.at(0)}};
  if (verb == "upgrade") {
    procedure.chart = {{"", arguments.operands.at(1)}};
    append(repeated(arguments, chart_address_flags() + download_flags()), procedure.chart);
    append(procedure.chart, procedure.command);
  }
  append(repeated(arguments, values_flags() + render_flags() + action_flags()), procedure.command);
  if (arguments.is_on("allow-unreleased") && !arguments.is_on("install"))
    procedure.command.push_back({"install"});
  return procedure;
}

Procedure offline_procedure(const std::string& release, const std::string& chart,
                            const Arguments& arguments) {
  Procedure procedure{
      .helm = helm_program(), .command = {{"", "upgrade"}, {"", release}}, .chart = {{"", chart}}};
  append(repeated(arguments, chart_address_flags() + download_flags()), procedure.chart);
  append(repeated(arguments, chart_address_flags(), "new-"), procedure.chart);
  append(procedure.chart, procedure.command);
  append(repeated(arguments, values_flags() + render_flags() + action_flags()), procedure.command);
  append(repeated(arguments, values_flags(), "new-"), procedure.command);
  // Without it, a command that sets no value would keep those that the release has stored.
  procedure.command.push_back({"reset-values"});
  return procedure;
}

}  // namespace risk::cli
