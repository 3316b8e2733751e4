#include <re2/re2.h>
#include <map>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/model/pods/file_system.h"
#include "analyzer/model/pods/programs.h"

namespace risk::rules::availability::path_read_only {
namespace {

/// The paths that a container's command writes to, and the folders that it is given to work in.
std::map<std::string, Node> written_paths(const World& world, const Workload& workload,
                                          const Node& container) {
  static const RE2 write(
      R"((?:>>?|\b(?:touch|tee|mkdir)(?: +-\w+)*|\bsed +-i[^\n;&|]*?|\b(?:cp|mv|ln|chown|chmod) [^\n;&|]*?) *["' ](/[\w./-]+)["']? *(?:$|[\n;&]))");
  std::map<std::string, Node> paths;
  const std::string script = command_line(container);
  re2::StringPiece rest(script);
  for (std::string path; !contains(script, "|| true") && RE2::FindAndConsume(&rest, write, &path);)
    paths.emplace(path, container["args"].exists() ? container["args"] : container["command"]);
  for (const Parameter& parameter : parameters_of(world, workload, container)) {
    if (parameter.value.starts_with('/') && !contains(parameter.value, "$") &&
        reads_as("workFolder", parameter.name))
      paths.emplace(parameter.value, parameter.at);
  }
  if (const std::optional<Parameter> data = data_folder_of(world, workload, container);
      data && container["volumeMounts"].item_with("mountPath", data->value).exists())
    paths.emplace(data->value, container["volumeMounts"]);
  std::erase_if(paths, [](const auto& path) {
    return path_below("/dev", path.first) || path_below("/proc", path.first) ||
           path_below("/sys", path.first);
  });
  return paths;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& started : upgrade.derived<StartedContainers>().all) {
    if (!started.is_reconfigured) continue;
    const Workload& former = started.former_workload ? *started.former_workload : started.workload;
    const FileSystem before(upgrade.before(), former, started.former);
    const FileSystem after(upgrade.after(), started.workload, started.container);
    const std::map<std::string, Node> earlier =
        written_paths(upgrade.before(), former, started.former);
    for (const auto& [path, at] :
         written_paths(upgrade.after(), started.workload, started.container)) {
      const FileStatus now = after.status(path);
      // A folder that is only named may be one to read from, unless it could be written to before.
      const bool was_fine =
          earlier.contains(path)
              ? !before.status(path).is_read_only
              : contains(at.is_list() ? command_line(started.container) : "", path);
      if (!now.is_read_only || !was_fine) continue;
      findings.push_back(
          {.subject = started.id(),
           .at = at,
           .key = started.name(),
           .message =
               tell("{} writes to {}, which is on {}", label_of(started), as_value(path),
                    now.place == FileStatus::Place::image ? Text("its read-only root file system")
                                                          : "a read-only mount"),
           .impact = "The write fails, and most containers then exit"});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/path-read-only",
    .severity = Severity::warning,
    .summary =
        "A container's command writes to a path, or it works in a folder, that becomes read-only.",
    .fix = "Mount an emptyDir there, or let the container write again.",
    .many = "{} workloads write to paths that become read-only",
    .check = check};

}  // namespace risk::rules::availability::path_read_only
