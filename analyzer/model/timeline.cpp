#include "analyzer/model/timeline.h"

#include <algorithm>

#include "analyzer/model/hook.h"
#include "analyzer/model/install_order.h"

namespace risk {
namespace {

Step::Action action_of(const Write& write) {
  if (!write.current) return Step::Action::create;
  return write.applied.sent ? Step::Action::update : Step::Action::skip;
}

/// Helm 4 writes webhook configurations before the kinds that it has no place for.
std::vector<const Write*> in_order(const Upgrade& upgrade) {
  std::vector<const Write*> writes;
  for (const Write& write : upgrade.writes()) writes.push_back(&write);
  if (helm_major(upgrade.setting()) == 3) return writes;
  std::stable_partition(writes.begin(), writes.end(), [](const Write* write) {
    const std::string& kind = write->object.id.kind;
    return !kind_installs_before("APIService", kind) || kind.ends_with("WebhookConfiguration");
  });
  return writes;
}

/// What Helm itself deletes, without what goes along with a Namespace or a CRD.
std::vector<const Object*> deletions(const Upgrade& upgrade) {
  std::vector<const Object*> objects;
  for (const Object* object : upgrade.deleted()) {
    if (object->lifecycle == Lifecycle::managed) objects.push_back(object);
  }
  std::stable_sort(objects.begin(), objects.end(), [](const Object* a, const Object* b) {
    return kind_installs_before(a->id.kind, b->id.kind);
  });
  return objects;
}

}  // namespace

Timeline::Timeline(const Upgrade& upgrade) : before_(upgrade.before()) {
  const Target& target = upgrade.setting().target;
  for (const Object& object : upgrade.sides().new_side.objects) {
    if (object.lifecycle != Lifecycle::crds) continue;
    if (!before_.find(object.id) && (target.applies_crds || upgrade.sides().is_install())) {
      add({Step::Phase::pre_hooks, Step::Action::create, object});
    } else if (target.applies_crds) {
      add({Step::Phase::pre_hooks, Step::Action::update, object});
    }
  }
  const auto add_deletions = [&] {
    for (const Object* object : deletions(upgrade))
      add({Step::Phase::deletions, Step::Action::remove, *object});
  };
  if (target.reinstalls) add_deletions();
  add_hooks(upgrade, Step::Phase::pre_hooks);
  for (const Write* write : in_order(upgrade))
    add({Step::Phase::writes, action_of(*write), write->object, write});
  if (!target.reinstalls) add_deletions();
  add_hooks(upgrade, Step::Phase::post_hooks);
}

void Timeline::add(Step step) {
  step.moment = steps_.size();
  moments_[step.object.id].push_back(step.moment);
  steps_.push_back(step);
}

void Timeline::add_hooks(const Upgrade& upgrade, Step::Phase phase) {
  const std::string_view event =
      phase == Step::Phase::pre_hooks ? upgrade.pre_event() : upgrade.post_event();
  std::vector<const Object*> hooks;
  for (const Object& hook : upgrade.hooks()) {
    if (runs_on(hook, event)) hooks.push_back(&hook);
  }
  std::stable_sort(hooks.begin(), hooks.end(),
                   [](const Object* a, const Object* b) { return hook_runs_before(*a, *b); });
  for (const Object* hook : hooks) add({phase, Step::Action::create, *hook});
  for (const Object* hook : hooks) {
    if (!outlives_its_run(*hook)) add({phase, Step::Action::remove, *hook});
  }
}

std::vector<const Step*> Timeline::steps_of(const Id& id) const {
  std::vector<const Step*> steps;
  if (const auto found = moments_.find(id); found != moments_.end()) {
    for (const std::size_t moment : found->second) steps.push_back(&steps_[moment]);
  }
  return steps;
}

const Step* Timeline::latest(const Id& id, std::size_t moment) const {
  const Step* last = nullptr;
  for (const Step* step : steps_of(id)) {
    if (step->moment < moment) last = step;
  }
  return last;
}

const Object* Timeline::find(const Id& id, std::size_t moment) const {
  const Step* step = latest(id, moment);
  if (!step) return before_.find(id);
  return step->action == Step::Action::remove ? nullptr : &step->object;
}

Presence Timeline::presence(const Id& id, std::size_t moment) const {
  if (find(id, moment)) return Presence::present;
  return moments_.contains(id) ? Presence::absent : before_.presence(id);
}

}  // namespace risk
