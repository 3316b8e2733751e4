#include "analyzer/engine/helm.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "analyzer/base/text.h"
#include "analyzer/engine/install_order.h"
#include "analyzer/kube/schema/crd/definition.h"

namespace risk {
namespace {

bool runs_on(const Object& hook, std::string_view event) {
  return annotation_lists(hook.declared, hook_annotation, event);
}

bool hook_runs_before(const Object* first, const Object* second) {
  const auto weight_and_name = [](const Object* hook) {
    return std::pair(
        parse_integer(annotation_of(hook->declared, hook_weight_annotation)).value_or(0),
        std::string_view(hook->id.name));
  };
  if (weight_and_name(first) != weight_and_name(second))
    return weight_and_name(first) < weight_and_name(second);
  return kind_installs_before(first->id.kind, second->id.kind);
}

std::vector<const Object*> in_install_order(const Work& work) {
  const bool is_helm_4 = helm_major_of(work.target, work.method) >= 4;
  // Helm 4 writes webhook configurations before the other kinds that it has no place for.
  const auto is_late = [&](const std::string& kind) {
    return is_helm_4 && kind_installs_before("APIService", kind) &&
           !kind.ends_with("WebhookConfiguration");
  };
  std::map<std::string_view, std::pair<bool, std::size_t>> ranks;
  for (const Object* object : work.applied) {
    const std::string& kind = object->id.kind;
    if (!ranks.contains(kind)) ranks[kind] = {is_late(kind), install_rank(kind)};
  }
  std::vector<const Object*> objects = work.applied;
  std::ranges::stable_sort(objects, [&](const Object* a, const Object* b) {
    if (a->id.kind == b->id.kind)
      return std::tie(a->origin.file, a->origin.line) < std::tie(b->origin.file, b->origin.line);
    return std::tie(ranks[a->id.kind], a->id.kind) < std::tie(ranks[b->id.kind], b->id.kind);
  });
  return objects;
}

class HelmSchedule {
 public:
  HelmSchedule(const HelmEngine& engine, const Work& work) : engine_(engine), work_(work) {}

  std::vector<Task> build(std::string_view event) {
    const bool reinstalls = work_.target.operation == Operation::reinstall;
    if (reinstalls) prune();
    apply(Lifecycle::crds);
    run_hooks(say("pre-{}", event));
    apply(Lifecycle::managed);
    if (!reinstalls) prune();
    run_hooks(say("post-{}", event));
    return std::move(tasks_);
  }

 private:
  void apply(Lifecycle lifecycle) {
    ++wave_;
    for (const Object* object : in_install_order(work_)) {
      if (object->lifecycle == lifecycle) tasks_.push_back({Task::Verb::apply, object, wave_});
    }
  }

  void prune() {
    ++wave_;
    std::vector<const Object*> objects = work_.pruned;
    std::ranges::stable_sort(
        objects, kind_installs_before,
        [](const Object* object) -> auto& { return object->id.kind; });
    for (const Object* object : objects) tasks_.push_back({Task::Verb::prune, object, wave_});
  }

  /// One at a time. Those that succeed are removed only when all of the event have run.
  void run_hooks(const std::string& event) {
    std::vector<const Object*> hooks = work_.hooks;
    std::erase_if(hooks, [&](const Object* hook) { return !runs_on(*hook, event); });
    std::ranges::stable_sort(hooks, hook_runs_before);
    for (const Object* hook : hooks) tasks_.push_back({Task::Verb::run_hook, hook, ++wave_});
    ++wave_;
    for (const Object* hook : hooks) {
      if (!engine_.hook_policy(*hook).outlives_its_run)
        tasks_.push_back({Task::Verb::remove_hook, hook, wave_});
    }
  }

  const HelmEngine& engine_;
  const Work& work_;
  std::vector<Task> tasks_;
  int wave_ = 0;
};

/// After pkg/action/rollback.go. It has hooks of its own, and checks no ownership.
class RollbackEngine final : public HelmEngine {
  void set_defaults(Target& target) const override {
    target.operation = Operation::rollback;
    target.takes_ownership = true;
  }
  std::string_view hook_event(const Work& /*work*/) const override { return "rollback"; }
};

/// The helm-controller runs Helm's own actions, and overrules whoever else claims an object.
class FluxEngine final : public HelmEngine {
  std::string_view name() const override { return "Flux"; }
  bool refuses_unfit_options() const override { return false; }
  std::vector<TrackingKey> tracking_keys() const override {
    return {{"labels", "helm.toolkit.fluxcd.io/name"},
            {"labels", "helm.toolkit.fluxcd.io/namespace"}};
  }

  void set_defaults(Target& target) const override {
    target.takes_ownership = true;
    target.forces_conflicts = true;
    target.waits = true;
  }
};

}  // namespace

HookPolicy HelmEngine::hook_policy(const Object& hook) const {
  const auto has_policy = [&](std::string_view policy) {
    return annotation_lists(hook.declared, hook_policy_annotation, policy);
  };
  const bool has_default_policy = annotation_of(hook.declared, hook_policy_annotation).empty();
  // Helm never deletes a hook that is a CRD.
  return {.runs_before_install = runs_on(hook, "pre-install"),
          .runs_after_install = runs_on(hook, "post-install"),
          .runs_on_upgrade = runs_on(hook, "pre-upgrade") || runs_on(hook, "post-upgrade"),
          .is_recreated =
              (has_default_policy || has_policy("before-hook-creation")) && !is_crd(hook.id),
          .outlives_its_run = !has_policy("hook-succeeded") || is_crd(hook.id)};
}

Pruning HelmEngine::pruning_of(const Object& live, const Object* /*successor*/,
                               const Target& target) const {
  const bool is_kept = annotation_of(live.effective, helm_keep.key) == helm_keep.value;
  return is_kept ? Pruning::never : target.pruning;
}

std::vector<Task> HelmEngine::schedule(const Work& work) const {
  return HelmSchedule(*this, work).build(hook_event(work));
}

std::string_view HelmEngine::hook_event(const Work& work) const {
  return work.is_install || work.target.operation == Operation::reinstall ? "install" : "upgrade";
}

const Engine& helm_engine() {
  static const HelmEngine engine;
  return engine;
}

const Engine& rollback_engine() {
  static const RollbackEngine engine;
  return engine;
}

const Engine& flux_engine() {
  static const FluxEngine engine;
  return engine;
}

}  // namespace risk
