// Argo CD's sync, after argoproj/gitops-engine: pkg/sync/sync_context.go, sync_tasks.go and hook/.

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "analyzer/base/text.h"
#include "analyzer/engine/helm.h"
#include "analyzer/engine/install_order.h"
#include "analyzer/kube/schema/crd/definition.h"

namespace risk {
namespace {

constexpr std::string_view sync_hook_key = "argocd.argoproj.io/hook";
constexpr std::string_view sync_hook_policy_key = "argocd.argoproj.io/hook-delete-policy";
constexpr std::string_view sync_options_key = "argocd.argoproj.io/sync-options";
constexpr std::string_view sync_wave_key = "argocd.argoproj.io/sync-wave";

enum class SyncPhase { pre_sync, sync, post_sync };

bool has_sync_option(const Node& object, std::string_view option) {
  return annotation_lists(object, sync_options_key, option);
}

/// For the options that still count at the sync which takes them out of the manifest.
bool either_has_option(const Object& desired, const Object* current, std::string_view option) {
  return has_sync_option(desired.declared, option) ||
         (current != nullptr && has_sync_option(current->effective, option));
}

/// Such a Job is deleted and created again by every sync, as a hook would be.
bool is_rerun_job(const Object& object) {
  return object.id.is("batch", "Job") && has_sync_option(object.declared, "Force=true") &&
         has_sync_option(object.declared, "Replace=true");
}

/// Argo CD cannot tell an install from an upgrade, so Helm's hooks for either run on every sync.
std::vector<SyncPhase> phases_of(const Object& hook) {
  const Node& tree = hook.declared;
  const bool has_own = !annotation_of(tree, sync_hook_key).empty();
  const auto runs_in = [&](std::string_view phase, std::string_view helm_prefix) {
    if (has_own) return annotation_lists(tree, sync_hook_key, phase);
    return annotation_lists(tree, hook_annotation, say("{}-install", helm_prefix)) ||
           annotation_lists(tree, hook_annotation, say("{}-upgrade", helm_prefix));
  };
  const bool is_plain = !has_own && annotation_of(tree, hook_annotation).empty();
  std::vector<SyncPhase> phases;
  if (runs_in("PreSync", "pre")) phases.push_back(SyncPhase::pre_sync);
  if (is_plain || annotation_lists(tree, sync_hook_key, "Sync")) phases.push_back(SyncPhase::sync);
  if (runs_in("PostSync", "post")) phases.push_back(SyncPhase::post_sync);
  return phases;
}

std::int64_t wave_of(const Node& object) {
  return parse_integer(annotation_of(object, sync_wave_key))
      .value_or(parse_integer(annotation_of(object, hook_weight_annotation)).value_or(0));
}

struct SyncTask {
  SyncPhase phase;
  std::int64_t wave;
  Task task;

  /// Within a wave, pruning comes first.
  auto order() const {
    const Id& id = task.object->id;
    // The list of kinds is that of an older Helm, which had no place for PriorityClass.
    const std::size_t kind = install_rank(id.kind == "PriorityClass" ? "" : id.kind);
    return std::tuple(phase, wave, task.verb != Task::Verb::prune, kind, std::string_view(id.name));
  }
};

/// Waves are pruned in reverse. What waits for a person, or is to go last, follows all others.
void add_prunes(const Engine& engine, const Work& work, std::vector<SyncTask>& tasks) {
  std::set<std::int64_t> unique;
  for (const Object* object : work.pruned) unique.insert(wave_of(object->effective));
  std::map<std::int64_t, std::int64_t> reversed;
  auto mirror = unique.rbegin();
  for (const std::int64_t wave : unique) reversed[wave] = *mirror++;

  for (const Object* object : work.pruned) {
    const bool is_last = work.target.prunes_last ||
                         has_sync_option(object->effective, "PruneLast=true") ||
                         engine.pruning_of(*object, nullptr, work.target) == Pruning::manual;
    tasks.push_back({SyncPhase::sync,
                     is_last ? INT64_MAX : reversed[wave_of(object->effective)],
                     {Task::Verb::prune, object}});
  }
}

/// A Namespace or a CRD moves up to just before the first object that needs it.
void move_prerequisites_up(std::vector<SyncTask>& tasks) {
  for (auto next = tasks.begin(); next != tasks.end(); ++next) {
    const Object& object = *next->task.object;
    const bool is_namespace = object.id.is("", "Namespace");
    if (next->task.verb == Task::Verb::prune || (!is_namespace && !is_crd(object.id))) continue;
    const Node& spec = object.declared["spec"];
    const auto user = std::find_if(tasks.begin(), next, [&](const SyncTask& earlier) {
      const Id& id = earlier.task.object->id;
      return earlier.task.verb != Task::Verb::prune &&
             (is_namespace ? id.ns == object.id.name
                           : id.is(spec["group"].text(), spec["names"]["kind"].text()));
    });
    next->phase = user->phase;
    next->wave = user->wave;
    std::rotate(user, next, next + 1);
  }
}

class ArgoCdEngine final : public Engine {
  std::string_view name() const override { return "Argo CD"; }
  bool stores_release() const override { return false; }
  bool stops_at_failed_create() const override { return false; }
  bool has_lookup() const override { return false; }
  bool saves_last_applied() const override { return true; }
  std::vector<TrackingKey> tracking_keys() const override {
    return {{"labels", "app.kubernetes.io/instance"},
            {"annotations", "argocd.argoproj.io/tracking-id"}};
  }

  void set_defaults(Target& target) const override {
    target.helm_major.reset();
    target.method = ApplyMethod::client;
    target.takes_ownership = true;
    target.forces_conflicts = true;
    target.applies_crds = true;
  }

  ApplyMethod method_for(const Object& desired, const Object* current,
                         ApplyMethod of_release) const override {
    if (of_release == ApplyMethod::replace || either_has_option(desired, current, "Replace=true"))
      return ApplyMethod::replace;
    if (has_sync_option(desired.declared, "ServerSideApply=false")) return ApplyMethod::client;
    return has_sync_option(desired.declared, "ServerSideApply=true") ? ApplyMethod::server
                                                                     : of_release;
  }

  /// Force is kubectl's `--force`, which server-side apply does not have.
  Recreation recreation_of(const Object& desired, const Object& current,
                           const Target& target) const override {
    if (!either_has_option(desired, &current, "Force=true") || is_crd(desired.id) ||
        desired.id.is("", "Namespace")) {
      return Recreation::never;
    }
    const ApplyMethod method =
        method_for(desired, &current, target.method.value_or(ApplyMethod::client));
    if (method == ApplyMethod::replace) return Recreation::always;
    return method == ApplyMethod::client ? Recreation::if_immutable : Recreation::never;
  }

  Lifecycle lifecycle_of(const Object& rendered) const override {
    if (!annotation_of(rendered.declared, sync_hook_key).empty() || is_rerun_job(rendered))
      return Lifecycle::hook;
    const bool is_helm_2_crd = annotation_of(rendered.declared, hook_annotation) == "crd-install";
    return is_helm_2_crd ? Lifecycle::managed : rendered.lifecycle;
  }

  HookPolicy hook_policy(const Object& hook) const override {
    const auto has_policy = [&](std::string_view own, std::string_view helms) {
      return annotation_lists(hook.declared, sync_hook_policy_key, own) ||
             annotation_lists(hook.declared, hook_policy_annotation, helms);
    };
    const bool goes_on_success = has_policy("HookSucceeded", "hook-succeeded");
    const bool has_default_policy = !goes_on_success && !has_policy("HookFailed", "hook-failed");
    const std::vector<SyncPhase> phases = phases_of(hook);
    const bool runs_last = !phases.empty() && phases.back() == SyncPhase::post_sync;
    return {.runs_before_install = !phases.empty() && phases.front() != SyncPhase::post_sync,
            .runs_after_install = runs_last,
            .runs_on_upgrade = !phases.empty(),
            .is_recreated =
                has_default_policy || has_policy("BeforeHookCreation", "before-hook-creation"),
            .outlives_its_run = !goes_on_success};
  }

  Pruning pruning_of(const Object& live, const Object* successor,
                     const Target& target) const override {
    const Node& tree = live.effective;
    // Argo CD does not mark a CRD as the Application's, so it never finds one to delete.
    if (is_crd(live.id)) return Pruning::never;
    if (successor != nullptr && annotation_of(successor->declared, sync_hook_key) == "Skip")
      return Pruning::never;
    // Helm's annotation counts only when the whole Application is deleted.
    const bool is_uninstall = target.operation == Operation::uninstall;
    if (has_sync_option(tree, keep_annotation(target).value) ||
        (is_uninstall && annotation_of(tree, helm_keep.key) == helm_keep.value)) {
      return Pruning::never;
    }
    const bool asks = has_sync_option(tree, is_uninstall ? "Delete=confirm" : "Prune=confirm");
    return std::max({target.pruning, is_uninstall ? target.removal : Pruning::automatic,
                     asks ? Pruning::manual : Pruning::automatic});
  }

  Annotation keep_annotation(const Target& target) const override {
    return {sync_options_key,
            target.operation == Operation::uninstall ? "Delete=false" : "Prune=false"};
  }

  std::vector<Task> schedule(const Work& work) const override {
    std::vector<SyncTask> sorted;
    for (const Object* object : work.applied)
      sorted.push_back({SyncPhase::sync, wave_of(object->declared), {Task::Verb::apply, object}});
    for (const Object* hook : work.hooks) {
      for (const SyncPhase phase : phases_of(*hook))
        sorted.push_back({phase, wave_of(hook->declared), {Task::Verb::run_hook, hook}});
    }
    add_prunes(*this, work, sorted);
    std::ranges::stable_sort(sorted, {}, &SyncTask::order);
    move_prerequisites_up(sorted);

    std::vector<Task> tasks;
    int wave = 0;
    for (std::size_t i = 0; i < sorted.size(); ++i) {
      if (i > 0 && (sorted[i].phase != sorted[i - 1].phase || sorted[i].wave != sorted[i - 1].wave))
        ++wave;
      tasks.push_back({sorted[i].task.verb, sorted[i].task.object, wave});
    }
    // Hooks that succeed stay until the whole sync has, so later phases can use them.
    for (const Object* hook : work.hooks) {
      const HookPolicy policy = hook_policy(*hook);
      if (policy.runs_on_upgrade && !policy.outlives_its_run)
        tasks.push_back({Task::Verb::remove_hook, hook, wave + 1});
    }
    return tasks;
  }
};

}  // namespace

const Engine& argocd_engine() {
  static const ArgoCdEngine engine;
  return engine;
}

}  // namespace risk
