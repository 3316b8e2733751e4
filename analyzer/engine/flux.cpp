// The engines that apply plain objects, with no hooks and no stored release. Flux's is after
// fluxcd/kustomize-controller (apply, prune) and fluxcd/pkg (ssa/manager_apply.go, ssa/sort.go).

#include "analyzer/engine/flux.h"

#include <algorithm>
#include <tuple>

#include "analyzer/engine/engine.h"
#include "analyzer/engine/install_order.h"
#include "analyzer/kube/schema/crd/definition.h"

namespace risk {
namespace {

bool is_left_alone(const Node& object) {
  return has_flux_option(object, "reconcile", "disabled") ||
         has_flux_option(object, "ssa", "Ignore");
}

/// Each stage is tried as a dry run, applied and awaited before the next.
int flux_stage(const Id& id) {
  if (is_crd(id) || id.is("", "Namespace") || id.is(groups::rbac, "ClusterRole")) return 0;
  return id.kind.ends_with("Class") ? 1 : 2;
}

auto flux_order(const Object* object) {
  constexpr std::string_view first[] = {"CustomResourceDefinition",
                                        "Namespace",
                                        "ClusterRole",
                                        "ClusterClass",
                                        "RuntimeClass",
                                        "PriorityClass",
                                        "StorageClass",
                                        "VolumeSnapshotClass",
                                        "IngressClass",
                                        "GatewayClass",
                                        "ClusterRoleBinding",
                                        "ResourceQuota",
                                        "ServiceAccount",
                                        "Role",
                                        "RoleBinding",
                                        "ConfigMap",
                                        "Secret",
                                        "Service",
                                        "LimitRange",
                                        "Deployment",
                                        "StatefulSet",
                                        "CronJob",
                                        "PodDisruptionBudget"};
  const Id& id = object->id;
  return std::tuple(flux_stage(id), id.kind.ends_with("WebhookConfiguration"),
                    std::ranges::find(first, id.kind) - std::begin(first), id);
}

class PlainEngine : public Engine {
  bool stores_release() const override { return false; }
  Lifecycle lifecycle_of(const Object& /*rendered*/) const override { return Lifecycle::managed; }
  HookPolicy hook_policy(const Object& /*hook*/) const override { return {}; }
};

class FluxKustomizationEngine final : public PlainEngine {
  std::string_view name() const override { return "Flux"; }
  std::vector<TrackingKey> tracking_keys() const override {
    return {{"labels", "kustomize.toolkit.fluxcd.io/name"},
            {"labels", "kustomize.toolkit.fluxcd.io/namespace"}};
  }
  bool stops_at_failed_create() const override { return true; }

  void set_defaults(Target& target) const override {
    target.helm_major.reset();
    target.method = ApplyMethod::server;
    target.takes_ownership = true;
    target.forces_conflicts = true;
  }

  bool updates(const Object& desired, const Object& current) const override {
    return !is_left_alone(desired.declared) && !is_left_alone(current.effective) &&
           !has_flux_option(desired.declared, "ssa", "IfNotPresent");
  }

  Recreation recreation_of(const Object& desired, const Object& current,
                           const Target& target) const override {
    const bool is_forced = target.recreates_immutable ||
                           has_flux_option(desired.declared, "force", "enabled") ||
                           has_flux_option(current.effective, "force", "enabled");
    return is_forced ? Recreation::if_immutable : Recreation::never;
  }

  Pruning pruning_of(const Object& live, const Object* /*successor*/,
                     const Target& target) const override {
    return is_spared_from_pruning(live.effective) ? Pruning::never : target.pruning;
  }

  Annotation keep_annotation(const Target& /*target*/) const override {
    return {"kustomize.toolkit.fluxcd.io/prune", "disabled"};
  }

  std::vector<Task> schedule(const Work& work) const override {
    std::vector<const Object*> applied = work.applied;
    std::ranges::sort(applied, {}, flux_order);
    std::vector<const Object*> pruned = work.pruned;
    std::ranges::sort(pruned, std::ranges::greater(), flux_order);
    std::vector<Task> tasks;
    for (const Object* object : applied)
      tasks.push_back({Task::Verb::apply, object, 1 + flux_stage(object->id)});
    const bool prunes_first = work.target.operation == Operation::reinstall;
    std::vector<Task> prunes;
    for (const Object* object : pruned)
      prunes.push_back({Task::Verb::prune, object, prunes_first ? 0 : 4});
    tasks.insert(prunes_first ? tasks.begin() : tasks.end(), prunes.begin(), prunes.end());
    return tasks;
  }
};

/// `kustomize build | kubectl apply -f -`, which deletes only with `--prune`.
class KubectlEngine final : public PlainEngine {
  std::string_view name() const override { return "kubectl"; }
  bool stops_at_failed_create() const override { return false; }
  bool has_lookup() const override { return false; }

  void set_defaults(Target& target) const override {
    target.helm_major.reset();
    target.method = target.method.value_or(ApplyMethod::client);
    target.takes_ownership = true;
    target.pruning = Pruning::manual;
  }

  Pruning pruning_of(const Object& /*live*/, const Object* /*successor*/,
                     const Target& target) const override {
    return target.pruning;
  }

  /// kubectl has none, and this is the one that other appliers of Kustomize output share.
  Annotation keep_annotation(const Target& /*target*/) const override {
    return {"cli-utils.sigs.k8s.io/on-remove", "keep"};
  }

  std::vector<Task> schedule(const Work& work) const override {
    std::vector<const Object*> applied = work.applied;
    std::ranges::stable_sort(
        applied, kind_installs_before,
        [](const Object* object) -> auto& { return object->id.kind; });
    std::vector<Task> tasks;
    for (const Object* object : applied) tasks.push_back({Task::Verb::apply, object, 0});
    for (const Object* object : work.pruned) tasks.push_back({Task::Verb::prune, object, 1});
    return tasks;
  }
};

}  // namespace

bool has_flux_option(const Node& object, std::string_view option, std::string_view value) {
  const std::string key = say("kustomize.toolkit.fluxcd.io/{}", option);
  const Node& metadata = object["metadata"];
  return lower(metadata["labels"][key].text()) == lower(value) ||
         lower(metadata["annotations"][key].text()) == lower(value);
}

bool is_spared_from_pruning(const Node& object) {
  return is_left_alone(object) || has_flux_option(object, "prune", "disabled");
}

const Engine& flux_kustomization_engine() {
  static const FluxKustomizationEngine engine;
  return engine;
}

const Engine& kubectl_engine() {
  static const KubectlEngine engine;
  return engine;
}

}  // namespace risk
