#include "analyzer/check/rule.h"
#include "analyzer/model/links/references.h"

namespace risk::rules::reference::sub_path_gone {
namespace {

/// The Secret or ConfigMap behind a volume, if the inputs show it.
const Object* source_of(const World& world, const Workload& workload, const Node& volume) {
  const std::string& ns = workload.id().ns;
  if (volume["secret"].exists())
    return world.find(make_id("", "Secret", ns, volume["secret"]["secretName"].text()));
  return world.find(make_id("", "ConfigMap", ns, volume["configMap"]["name"].text()));
}

bool has_file(const Object& source, const Node& volume, std::string_view path) {
  const Node& items = volume[source.id.kind == "Secret" ? "secret" : "configMap"]["items"];
  if (items.items().empty()) return has_key(source, path);
  for (const Node& item : items.items()) {
    const std::string_view file = item["path"].text();
    if (file == path || file.starts_with(say("{}/", path))) return true;
  }
  return false;
}

/// The source of a mount of a single file, and whether it has that file.
std::pair<const Object*, bool> resolve(const World& world, const Workload& workload,
                                       const Node& mount) {
  const std::string_view path = mount["subPath"].text();
  if (path.empty()) return {nullptr, false};
  const Node& volume = workload.spec()["volumes"].item_with("name", mount["name"].text());
  const Object* source = source_of(world, workload, volume);
  return {source, source != nullptr && has_file(*source, volume, path)};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const WorkloadChange& change : upgrade.workloads()) {
    for (const Node& container : change.before.containers()) {
      const Node later = matching_container(change.before, container, change.after);
      for (const Node& mount : later["volumeMounts"].items()) {
        const auto [source, found] = resolve(upgrade.after(), change.after, mount);
        if (source == nullptr || found) continue;
        const std::string_view place = mount["mountPath"].text();
        if (!resolve(upgrade.before(), change.before,
                     container["volumeMounts"].item_with("mountPath", place))
                 .second)
          continue;
        findings.push_back(
            {.subject = change.after.id(),
             .at = mount["subPath"],
             .key = say("{} {}", later["name"], place),
             .message = say("{} mounts file {} of {}, which will not have it", change.after.id(),
                            mount["subPath"], source->id),
             .impact =
                 say("Container {} of new pods finds an empty directory at {}, or fails to start",
                     later["name"], place),
             .related = {source->id},
             .cause = source->id});
      }
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "reference/sub-path-gone",
    .severity = Severity::warning,
    .summary = "A subPath mount names a file that its Secret or ConfigMap no longer has.",
    .fix = "Make subPath follow the key, or remove the mount.",
    .check = check};

}  // namespace risk::rules::reference::sub_path_gone
