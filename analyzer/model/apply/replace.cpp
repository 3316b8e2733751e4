#include "analyzer/model/apply/replace.h"

#include "analyzer/yaml/path.h"

namespace risk {
namespace {

struct LastingField {
  std::string_view kind;  ///< Empty for all.
  std::string_view path;
};

/// The API server keeps these, or a controller of Kubernetes puts them back at once.
constexpr LastingField lasting_fields[] = {
    {"", "metadata.creationTimestamp"},
    {"", "metadata.deletionGracePeriodSeconds"},
    {"", "metadata.deletionTimestamp"},
    {"", "metadata.generation"},
    {"", "metadata.resourceVersion"},
    {"", "metadata.selfLink"},
    {"", "metadata.uid"},
    {"", "status"},
    {"DaemonSet", R"(metadata.annotations["deprecated.daemonset.template.generation"])"},
    {"Deployment", R"(metadata.annotations["deployment.kubernetes.io/revision"])"},
    {"Namespace", "spec.finalizers"},
    {"PersistentVolume", "spec.claimRef"},
};

}  // namespace

Node replace_whole(const Node& desired, const Node& live) {
  Node result = desired;
  for (const auto& [kind, path] : lasting_fields) {
    if (!kind.empty() && kind != desired["kind"].text()) continue;
    const Node held = lookup(live, path);
    if (held.exists() && !lookup(desired, path).exists()) result = with_path(result, path, held);
  }
  const bool is_refilled = desired["aggregationRule"].exists() && desired["rules"].size() == 0;
  return is_refilled ? result.with("rules", live["rules"]) : result;
}

bool refuses_unknown_fields(const Upgrade& upgrade, const Id& id) {
  const ApplyMethod method = upgrade.method_for(id);
  if (method != ApplyMethod::replace) return method == ApplyMethod::server;
  // Helm 4 asks for that when it replaces, but not when it creates an object or a hook.
  const Object* desired = upgrade.sides().new_side.find(id);
  return upgrade.engine().stores_release() && helm_major(upgrade.setting()) >= 4 &&
         upgrade.before().find(id) != nullptr && desired != nullptr &&
         desired->lifecycle == Lifecycle::managed;
}

bool is_lost_by_replace(const Upgrade& upgrade, const Write& write, const FrozenChange& change) {
  return upgrade.method_for(write.object.id) == ApplyMethod::replace && !change.after.exists() &&
         (write.previous == nullptr || !lookup(write.previous->effective, change.path).exists());
}

}  // namespace risk
