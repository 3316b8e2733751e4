#include "analyzer/model/pods/file_system.h"

#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/environment.h"

namespace risk {
namespace {

constexpr std::int64_t usual_file_mode = 0644;

/// Sets `place` and `mode` if the projection has the file, or something below the folder.
void look_up_file(const Object& source, const Node& projection, std::int64_t default_mode,
                  const std::string& name, FileStatus& status) {
  if (projection["items"].size() == 0 && has_key(source, name)) {
    status.place = FileStatus::Place::present;
    status.mode = default_mode;
  }
  for (const Node& item : projection["items"].items()) {
    const std::optional<std::string> rest = path_below(name, item["path"].text());
    if (!rest) continue;
    status.place = FileStatus::Place::present;
    if (rest->empty()) status.mode = item["mode"].integer_or(default_mode);
  }
}

}  // namespace

FileSystem::FileSystem(const World& world, const Workload& workload, const Node& container)
    : world_(world),
      workload_(workload),
      mounts_(mounts_of(workload, container)),
      has_read_only_root_(
          container["securityContext"]["readOnlyRootFilesystem"].boolean_or(false)) {}

FileStatus FileSystem::status(std::string_view path) const {
  const Mount* mount = mount_holding(mounts_, path);
  if (mount == nullptr) return {.is_read_only = has_read_only_root_};
  const std::vector<Projection> projections = projections_of(workload_, mount->volume);
  FileStatus status{
      .place = FileStatus::Place::volume,
      .is_read_only = !projections.empty() || mount->at["readOnly"].boolean_or(false)};
  if (projections.empty()) return status;
  status.source = projections.front().source;
  const std::string rest = path_below(mount->path, path).value_or("");
  const std::string name = mount->sub_path.empty() || rest.empty()
                               ? mount->sub_path + rest
                               : say("{}/{}", mount->sub_path, rest);
  if (name.empty() || contains(name, "..") || mount->at["subPathExpr"].exists()) return status;
  const Node& projected = mount->volume["projected"];
  bool shows_all = projections.size() >= projected["sources"].size();
  for (const auto& [id, at] : projections) {
    const Object* source = world_.find(id);
    // An empty object is filled at run time.
    shows_all = shows_all && source != nullptr && has_data(*source);
    if (source != nullptr)
      look_up_file(*source, at,
                   (projected.exists() ? projected : at)["defaultMode"].integer_or(usual_file_mode),
                   name, status);
  }
  if (shows_all && status.place != FileStatus::Place::present)
    status.place = FileStatus::Place::absent;
  return status;
}

}  // namespace risk
