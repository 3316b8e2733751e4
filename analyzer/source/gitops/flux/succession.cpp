#include "analyzer/source/gitops/flux/succession.h"

#include <algorithm>

#include "analyzer/engine/flux.h"

namespace risk::repo {
namespace {

bool is_same_object(const Resource& one, const Resource& other) {
  return one.name() == other.name() && one.ns() == other.ns();
}

bool prunes(const Resource& kustomization) {
  return kustomization.node["spec"]["prune"].boolean_or(false);
}

}  // namespace

Succession::Succession(const Inventory& before, const Inventory& after)
    : before_(before), after_(after) {
  for (const Resource& resource : before.resources()) old_clusters_.insert(resource.unit->cluster);
  for (const Resource& resource : after.resources()) new_clusters_.insert(resource.unit->cluster);
}

/// A cluster's folder may be renamed, or the repository may start or cease to tell clusters apart.
bool Succession::is_same_cluster(const std::string& old, const std::string& next) const {
  return old == next || old.empty() ||
         (!new_clusters_.contains(old) && (next.empty() || !old_clusters_.contains(next)));
}

const Resource* Succession::successor_of(const Resource& old) const {
  const Resource* found = nullptr;
  for (const Resource* next : after_.copies_of(old)) {
    if (!is_same_cluster(old.unit->cluster, next->unit->cluster)) continue;
    if (found == nullptr || next->unit->trail == old.unit->trail) found = next;
  }
  return found;
}

const Resource* Succession::predecessor_of(const Resource& next) const {
  for (const Resource* old : before_.copies_of(next)) {
    if (successor_of(*old) == &next) return old;
  }
  return nullptr;
}

bool Succession::is_unread(const Resource& kustomization) const {
  return std::ranges::any_of(after_.unread, [&](const auto& unit) {
    return unit->applier && is_same_object(*unit->applier, kustomization) &&
           is_same_cluster(kustomization.unit->cluster, unit->cluster);
  });
}

Fate Succession::fate_of_contents(const Resource& kustomization) const {
  const Node& spec = kustomization.node["spec"];
  const std::string_view policy = spec["deletionPolicy"].text_or("MirrorPrune");
  const bool deletes = policy == "MirrorPrune" ? prunes(kustomization) : policy != "Orphan";
  if (!deletes || spec["suspend"].boolean_or(false)) return Fate::stays;
  return fate_of(kustomization);
}

Fate Succession::fate_of(const Resource& old) const {
  if (is_spared_from_pruning(old.node)) return Fate::stays;
  const Resource* next = successor_of(old);
  const Resource* owner = old.unit->applier.get();
  // Nothing deletes the Kustomization of `flux bootstrap`, whose manifest may just be moving out.
  const bool is_in_root = old.unit->trail.size() == 1;
  const Resource* next_owner = owner ? successor_of(*owner) : nullptr;
  if (owner == nullptr || (is_in_root && next_owner == nullptr))
    return next ? Fate::stays : Fate::deleted;
  const Fate with_owner = is_in_root ? Fate::stays : fate_of_contents(*owner);
  if (with_owner != Fate::stays || next_owner == nullptr) return with_owner;
  const Resource* new_owner = next ? next->unit->applier.get() : nullptr;
  if (next && (new_owner == nullptr || is_same_object(*new_owner, *owner))) return Fate::stays;
  if (is_unread(*owner) || (!prunes(*owner) && !prunes(*next_owner))) return Fate::stays;
  return next || !prunes(*next_owner) ? Fate::raced : Fate::deleted;
}

const Resource* Succession::dropped(const Resource& user, const Prerequisite& wanted) const {
  const Resource* present = after_.find(user, wanted.kind, wanted.ns, wanted.name);
  if (present && may_share_cluster(*present->unit, *user.unit)) return nullptr;
  const Resource* old = before_.find(user, wanted.kind, wanted.ns, wanted.name);
  return old && may_share_cluster(*old->unit, *user.unit) ? old : nullptr;
}

std::vector<Id> Succession::lost_prerequisites(const Resource& user) const {
  std::vector<Id> lost;
  for (const Prerequisite& wanted : prerequisites_of(user)) {
    const Resource* old = wanted.is_optional ? nullptr : dropped(user, wanted);
    if (old == nullptr || fate_of(*old) == Fate::stays) continue;
    const bool is_unreadable = std::ranges::any_of(
        after_.unread, [&](const auto& unit) { return unit->trail == old->unit->trail; });
    if (!is_unreadable)
      lost.push_back(
          make_id(group_of(old->node["apiVersion"].text()), old->kind(), wanted.ns, old->name()));
  }
  return lost;
}

}  // namespace risk::repo
