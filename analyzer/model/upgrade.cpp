#include "analyzer/model/upgrade.h"

#include <algorithm>

#include "analyzer/base/parallel.h"
#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/owners.h"
#include "analyzer/model/pods/orphans.h"

namespace risk {
namespace {

bool is_managed(const Object* object) {
  return object != nullptr && object->lifecycle == Lifecycle::managed;
}

bool is_applied(const Object* object, const Target& target) {
  return is_managed(object) ||
         (object != nullptr && object->lifecycle == Lifecycle::crds && target.applies_crds);
}

/// What the API server has under this id.
const Object* stored_object(const World& world, const Id& id) {
  const Object* object = world.find(id);
  return object != nullptr && object->is_remnant ? nullptr : object;
}

/// With no snapshot of its kind, an object is taken to be as the old manifest left it.
std::unique_ptr<World> world_before(const Sides& sides, const Setting& setting) {
  std::vector<Object> objects;
  std::set<Id> gone;
  std::map<Id, Object> orphans;
  for (const Object& object : sides.old_side.objects) {
    const bool is_hook = object.lifecycle == Lifecycle::hook;
    const HookPolicy policy = is_hook ? setting.target.engine->hook_policy(object) : HookPolicy();
    const bool has_run = policy.runs_on_install() || policy.runs_on_upgrade;
    if (const Object* live = sides.cluster.find(object.id)) {
      objects.push_back(object);
      objects.back().live = live->live;
      objects.back().effective = live->effective;
    } else if (object.lifecycle == Lifecycle::test || (is_hook && !has_run)) {
      continue;
    } else if (is_hook && !policy.outlives_its_run) {
      gone.insert(object.id);
    } else if (!setting.snapshot.covers(object.id)) {
      objects.push_back(object);
    } else if (std::optional<Remnant> remnant = remnant_of(object, sides, setting)) {
      objects.push_back(std::move(remnant->workload));
      for (const Object& orphan : remnant->orphans) orphans.emplace(orphan.id, orphan);
    }
  }
  for (const Object& object : sides.cluster.objects) {
    if (sides.old_side.find(object.id) != nullptr) continue;
    const auto orphan = orphans.find(object.id);
    objects.push_back(orphan != orphans.end() ? orphan->second : object);
  }
  return std::make_unique<World>(setting, std::move(objects), std::move(gone));
}

bool rolls_out(const Workload& before, const Workload& after) {
  if (!after.keeps_running() || before.replicas() == 0) return false;
  if (before.id() != after.id()) return true;
  const std::optional<RolloutPause> pause = rollout_pause_of(after);
  const std::int64_t pods = after.replicas().value_or(1);
  const bool held = pods <= (pause ? pause->at.integer_or(pods) : 0);
  const bool replaces_pods =
      !is_one_of(after.id().kind, {"Pod", "ReplicaSet", "ReplicationController"});
  return replaces_pods && !held && before.pod != after.pod;
}

}  // namespace

Upgrade::Upgrade(const Inputs& inputs, const Sides& sides, const Setting& setting)
    : inputs_(inputs), sides_(sides), before_(world_before(sides, setting)) {
  tasks_ = engine().schedule(gather_work());
  run_tasks(list_deletions());
  list_changes();
  list_workloads();
}

Work Upgrade::gather_work() const {
  const Target& target = inputs_.target;
  Work work{target, setting().method, sides_.is_install()};
  for (const auto* objects : {&sides_.new_side.shadowed, &sides_.new_side.objects}) {
    for (const Object& object : *objects) {
      if (object.lifecycle == Lifecycle::hook && target.runs_hooks) work.hooks.push_back(&object);
    }
  }
  for (const Object& object : sides_.new_side.objects) {
    const bool installs_crd = object.lifecycle == Lifecycle::crds &&
                              (work.is_install || target.creates_crds) &&
                              before_->find(object.id) == nullptr;
    if (installs_crd || is_applied(&object, target)) work.applied.push_back(&object);
  }
  for (const Object& object : before_->objects()) {
    if (!is_managed(&object)) continue;
    const Object* next = sides_.new_side.find(object.id);
    if (is_applied(next, target) && target.operation != Operation::reinstall) continue;
    if (engine().pruning_of(object, next, target) != Pruning::never) work.pruned.push_back(&object);
  }
  return work;
}

std::vector<Workload> Upgrade::hook_workloads() const {
  std::vector<Workload> jobs;
  for (const Object& hook : hooks_) {
    if (const std::optional<Workload> job = as_workload(hook, setting().extensions))
      jobs.push_back(*job);
  }
  return jobs;
}

ApplyMethod Upgrade::method_for(const Id& id) const {
  const Object* desired = sides_.new_side.find(id);
  return desired == nullptr
             ? setting().method
             : engine().method_for(*desired, stored_object(*before_, id), setting().method);
}

bool Upgrade::is_recreated(const Object& object) const {
  const Object* current = stored_object(*before_, object.id);
  if (current == nullptr) return false;
  const Recreation recreation = engine().recreation_of(object, *current, inputs_.target);
  if (recreation == Recreation::never || !sides_.differ()) return false;
  const Applied update = apply(object, sides_.old_side.find(object.id), current, nullptr);
  if (recreation == Recreation::always) return update.sent;
  return !frozen_changes({object.id, current->effective, update.effective, setting().version},
                         setting().extensions)
              .empty();
}

std::set<Id> Upgrade::list_deletions() {
  std::set<Id> deleted;
  std::set<Id> at_once;
  for (const Task& task : tasks_) {
    if (task.verb == Task::Verb::apply && is_recreated(*task.object)) {
      for (std::set<Id>* ids : {&recreated_, &deleted, &at_once}) ids->insert(task.object->id);
    }
    if (task.verb != Task::Verb::prune) continue;
    deleted.insert(task.object->id);
    if (engine().pruning_of(*task.object, nullptr, inputs_.target) == Pruning::automatic)
      at_once.insert(task.object->id);
  }
  const bool some_wait = at_once.size() < deleted.size();
  add_dependents(before_->objects(), deleted);
  if (some_wait) {
    add_dependents(before_->objects(), at_once);
    std::ranges::set_difference(deleted, at_once,
                                std::inserter(awaiting_prune_, awaiting_prune_.end()));
  }
  return deleted;
}

Applied Upgrade::apply(const Object& object, const Object* previous, const Object* current,
                       const Object* crd) const {
  if (current != nullptr && !engine().updates(object, *current))
    return {.effective = current->effective, .sent = false};
  // An install that takes ownership patches a custom resource with all that differs from the
  // cluster.
  const Object nothing{.id = object.id, .declared = Node::map({})};
  if (previous == nullptr && sides_.is_install() && inputs_.target.takes_ownership &&
      is_custom(object.id) && method_for(object.id) == ApplyMethod::client)
    previous = &nothing;
  Applied applied = apply_object(
      {object, previous, current, method_for(object.id), inputs_.target, setting().version, crd});
  applied.effective = with_namespace(applied.effective, object.id.ns);
  return applied;
}

void Upgrade::run_tasks(const std::set<Id>& deleted) {
  const Target& target = inputs_.target;
  const bool reinstalls = target.operation == Operation::reinstall;
  struct Pending {
    const Object& desired;
    const Object* previous;
    const Object* current;
    const Object* crd;
    Object& result;
    Applied applied;
  };
  std::vector<Pending> pending;
  std::map<Id, Object> written;
  auto next_written = written.end();  // The tasks of one kind come in the order of their ids.
  std::map<Id, const Object*> left_by_hooks;
  std::set<const Object*> run;
  std::set<Id> gone = deleted;
  CrdIndex crds_in_force = before_->derived<CrdIndex>();
  for (const auto& [verb, object, wave] : tasks_) {
    const Id& id = object->id;
    if (verb == Task::Verb::run_hook) {
      left_by_hooks[id] = object;
      if (is_crd(id)) crds_in_force.put(*object);
      if (run.insert(object).second) hooks_.push_back(*object);
    } else if (verb != Task::Verb::apply) {
      left_by_hooks.erase(id);
      gone.insert(id);
    } else {
      const bool replaced = (reinstalls && deleted.contains(id)) || recreates(id);
      const Object* current = replaced ? nullptr : stored_object(*before_, id);
      next_written = written.insert_or_assign(next_written, id, *object);
      Object& result = next_written++->second;
      if (is_crd(id)) crds_in_force.put(result);
      // A first install creates `crds/` as it stands, before there is a release.
      if (!is_managed(object) && sides_.is_install() && current == nullptr) continue;
      const Object* previous = sides_.old_side.find(id);
      if (!is_applied(previous, target) || replaced) previous = nullptr;
      const Object* crd = is_crd(id) ? nullptr : crds_in_force.defining(id);
      pending.push_back({*object, previous, current, crd, result});
      if (current != nullptr) result.live = current->live;
    }
  }
  // A write depends on no other, except that a custom resource needs its CRD.
  for (const bool of_crds : {true, false}) {
    parallel_for(pending.size(), [&](std::size_t index) {
      Pending& write = pending[index];
      if (is_crd(write.desired.id) != of_crds) return;
      write.applied = apply(write.desired, write.previous, write.current, write.crd);
      write.result.effective = write.applied.effective;
    });
  }
  for (const auto& [id, hook] : left_by_hooks) written.try_emplace(id, *hook);

  std::vector<Object> objects;
  objects.reserve(before_->objects().size() + written.size());
  next_written = written.begin();
  for (const Object& object : before_->objects()) {
    for (; next_written != written.end() && next_written->first <= object.id; ++next_written)
      objects.push_back(std::move(next_written->second));
    const bool is_written = !objects.empty() && objects.back().id == object.id;
    if (deleted.contains(object.id) && (reinstalls || recreates(object.id) || !is_written)) {
      deleted_.push_back(&object);
    } else if (!is_written && !gone.contains(object.id)) {
      objects.push_back(object);
      if (is_managed(&object)) objects.back().lifecycle = Lifecycle::outside;
    }
  }
  for (; next_written != written.end(); ++next_written)
    objects.push_back(std::move(next_written->second));
  after_ = std::make_unique<World>(setting(), std::move(objects), std::move(gone));
  for (Pending& write : pending) {
    writes_.push_back(
        {*after_->find(write.desired.id), write.previous, write.current, std::move(write.applied)});
  }
}

void Upgrade::list_changes() {
  for (const Object& object : after_->objects()) {
    if (before_->find(object.id) == nullptr) created_.push_back(&object);
    if (object.lifecycle == Lifecycle::outside || object.lifecycle == Lifecycle::hook) continue;
    const Object* former = before_->find(sides_.former_id(object.id));
    if (former == nullptr) continue;
    if (former->id != object.id || former->declared != object.declared ||
        former->effective != object.effective) {
      changes_.push_back({*former, object});
    }
  }
}

void Upgrade::list_workloads() {
  for (const Workload& workload : after_->workloads()) {
    const Workload* former = before_->workload(sides_.former_id(workload.id()));
    if (former == nullptr) continue;
    const bool restarts =
        rolls_out(*former, workload) || (workload.keeps_running() && deletes(former->id()));
    workloads_.push_back({*former, workload, restarts});
    if (restarts) restarted_.insert({former->id(), workload.id()});
  }
}

std::span<const Change> Upgrade::changes(std::string_view group, std::string_view kind) const {
  const auto first =
      std::partition_point(changes_.begin(), changes_.end(), [&](const Change& change) {
        using Key = std::pair<std::string_view, std::string_view>;
        return Key(change.after.id.group, change.after.id.kind) < Key(group, kind);
      });
  const auto last = std::partition_point(
      first, changes_.end(), [&](const Change& change) { return change.after.id.is(group, kind); });
  return {first, last};
}

bool Upgrade::deletes(const Id& id) const {
  const auto found = std::partition_point(deleted_.begin(), deleted_.end(),
                                          [&](const Object* object) { return object->id < id; });
  return found != deleted_.end() && (*found)->id == id;
}

bool Upgrade::restarts(const Id& workload) const { return restarted_.contains(workload); }

}  // namespace risk
