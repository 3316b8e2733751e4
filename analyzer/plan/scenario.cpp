#include "analyzer/plan/scenario.h"

#include <algorithm>

#include "analyzer/assess/methods.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/apply/client_side_apply.h"
#include "analyzer/model/apply/field_set.h"
#include "analyzer/model/owners.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

constexpr std::string_view managers_path = "metadata.managedFields";

Node map_of(const ClusterEdit::Pairs& pairs) {
  Node map;
  for (const auto& [key, value] : pairs) map = map.with(key, Node::string(value));
  return map;
}

Node merge_patch_of(const ClusterEdit& edit) {
  using enum ClusterEdit::Action;
  if (edit.action == patch) return edit.patch;
  if (edit.action == stop) return with_path({}, "spec.replicas", Node::integer(0));
  Node pairs = map_of(edit.pairs);
  for (const std::string& key : edit.dropped) pairs = pairs.with(key, Node::null());
  return with_path({}, edit.action == label ? "metadata.labels" : "metadata.annotations", pairs);
}

Node fields_set_by(const Node& patch) {
  Node fields = Node::map({});
  for (const auto& [key, value] : patch.entries()) {
    if (value.exists()) fields = fields.with("f:" + key, fields_set_by(value));
  }
  return fields;
}

/// kubectl comes to own what it sets, which a later server-side apply may conflict with.
Node with_kubectl_owning(const Node& live, const Node& patch) {
  const Node former = lookup(live, managers_path);
  std::vector<Node> managers(former.items().begin(), former.items().end());
  managers.push_back(Node::map({{"manager", Node::string("kubectl")},
                                {"operation", Node::string("Update")},
                                {"fieldsV1", fields_set_by(patch)}}));
  return with_path(live, managers_path, Node::list(std::move(managers)));
}

/// An object as a snapshot would show it after the upgrade. It needs a `live` tree only for the
/// fields that others own.
Object as_left(const Object& object, const Target& target) {
  if (!object.declared.exists() || object.lifecycle == Lifecycle::outside) {
    Object left = object;
    left.lifecycle = Lifecycle::outside;
    return left;
  }
  Object left{object.id, object.api_version, Lifecycle::outside};
  left.effective = object.effective;
  std::vector<Node> rivals;
  for (const Node& entry : object.live["metadata"]["managedFields"].items()) {
    if (!is_release_manager(entry) && !entry["subresource"].exists()) rivals.push_back(entry);
  }
  if (!rivals.empty() && !target.forces_conflicts)
    left.live = with_path(left.effective, managers_path, Node::list(std::move(rivals)));
  return left;
}

/// Most objects of most upgrades change only in labels and annotations, which can always go back.
bool differs_beyond_metadata(const Object& first, const Object& second) {
  return first.declared != second.declared &&
         first.declared.without("metadata") != second.declared.without("metadata");
}

}  // namespace

Scenario::Scenario(Inputs inputs, Sides sides)
    : inputs_(std::move(inputs)), sides_(std::move(sides)) {}

Scenario::Scenario(const Upgrade& upgrade) : Scenario(upgrade.inputs(), upgrade.sides()) {
  // The objects that tell the method may be the very ones that get deleted.
  inputs_.target.method = known_method(inputs_.target, sides_);
}

Scenario Scenario::rollback_of(const Upgrade& upgrade, const std::set<Id>& refused) {
  const Sides& forward = upgrade.sides();
  const Target& target = upgrade.inputs().target;
  Scenario back({.live = upgrade.inputs().live, .knowledge = upgrade.inputs().knowledge},
                {.renamed_to = forward.renamed_from, .renamed_from = forward.renamed_to});
  Sides& sides = back.sides_;
  for (const Object& object : forward.new_side.objects) {
    if (object.lifecycle != Lifecycle::managed) continue;
    const Object* former = forward.old_side.find(object.id);
    sides.old_side.objects.push_back(former && refused.contains(object.id) ? *former : object);
  }
  for (const Object& object : forward.old_side.objects) {
    if (object.lifecycle != Lifecycle::managed && object.lifecycle != Lifecycle::hook) continue;
    const Object* later = sides.old_side.find(object.id);
    const bool goes_back = later == nullptr || differs_beyond_metadata(object, *later);
    sides.new_side.objects.push_back(goes_back ? object : *later);
  }
  for (const Object& object : upgrade.after().objects()) {
    const Object* left = refused.contains(object.id) ? upgrade.before().find(object.id) : &object;
    if (left != nullptr) sides.cluster.objects.push_back(as_left(*left, target));
  }
  back.inputs_.live.asked_for.insert(refused.begin(), refused.end());

  back.inputs_.target = {.release = target.release,
                         .ns = target.ns,
                         .kube_version = target.kube_version,
                         .helm_major = target.helm_major,
                         .method = known_method(target, forward)};
  // Helm goes back to the method of the revision that it restores.
  std::optional<ApplyMethod>& method = back.inputs_.target.method;
  if (method == ApplyMethod::replace) method = ApplyMethod::client;
  if (method && target.changes_method)
    method = method == ApplyMethod::client ? ApplyMethod::server : ApplyMethod::client;
  use_engine(rollback_engine(), back.inputs_.target);
  return back;
}

void Scenario::carry_out(std::span<const ClusterEdit> edits, const World& world) {
  // A deletion goes through the whole cluster, so those that follow each other go together.
  std::set<Id> ids;
  for (std::size_t i = 0; i < edits.size(); ++i) {
    const ClusterEdit& edit = edits[i];
    if (!edit.deletes()) {
      carry_out(edit, world);
      continue;
    }
    ids.insert(edit.object);
    if (i + 1 < edits.size() && edits[i + 1].action == edit.action) continue;
    edit.action == ClusterEdit::Action::orphan ? orphan(ids) : remove(ids);
    ids.clear();
  }
}

void Scenario::carry_out(const ClusterEdit& edit, const World& world) {
  switch (edit.action) {
    case ClusterEdit::Action::label:
    case ClusterEdit::Action::annotate:
    case ClusterEdit::Action::patch:
    case ClusterEdit::Action::stop:
      return patch(edit, world);
    case ClusterEdit::Action::create_namespace: {
      const Node tree = with_path({}, "metadata.name", Node::string(edit.object.name));
      return add_to_cluster({edit.object, "v1", Lifecycle::outside, {}, tree, tree});
    }
    case ClusterEdit::Action::apply_crds:
      // They are then writes that come first, which the rules judge like any other.
      inputs_.target.applies_crds = true;
      return;
    case ClusterEdit::Action::remove:
    case ClusterEdit::Action::orphan:
    case ClusterEdit::Action::restart:
      return;
  }
}

void Scenario::remove(const std::set<Id>& ids) {
  std::set<Id> gone = ids;
  add_dependents(sides_.cluster.objects, gone);
  std::erase_if(sides_.cluster.objects,
                [&](const Object& object) { return gone.contains(object.id); });
  inputs_.live.asked_for.insert(ids.begin(), ids.end());
  // A plan that stops the orphans of a StatefulSet stops them all.
  std::set<std::pair<std::string, std::string>> stopped;
  for (const Id& id : ids) {
    if (id.is("", "Pod")) stopped.emplace(id.ns, id.name.substr(0, id.name.rfind('-')));
  }
  std::erase_if(sides_.orphaned, [&](const Id& workload) {
    return stopped.contains({workload.ns, workload.name});
  });
}

void Scenario::orphan(const std::set<Id>& ids) {
  for (Object& part : sides_.cluster.objects) {
    const std::optional<Id> owner = controller_of(part);
    if (!owner || !ids.contains(*owner)) continue;
    for (Node* tree : {&part.live, &part.effective})
      *tree = tree->with("metadata", (*tree)["metadata"].without("ownerReferences"));
  }
  remove(ids);
  sides_.orphaned.insert(ids.begin(), ids.end());
}

void Scenario::patch(const ClusterEdit& edit, const World& world) {
  const Id& id = edit.object;
  // Without a snapshot, the old manifest stands for the object.
  if (const Object* known = world.find(id); known && !inputs_.live.covers(id))
    add_to_cluster({id, known->api_version, Lifecycle::outside, {}, {}, known->effective});
  const Node change = merge_patch_of(edit);
  const Node selector = selector_of_labels(map_of(edit.selector));
  std::span<Object> objects = sides_.cluster.objects;
  if (edit.selector.empty()) {
    objects = {std::ranges::lower_bound(objects, id, {}, &Object::id),
               std::ranges::upper_bound(objects, id, {}, &Object::id)};
  }
  for (Object& object : objects) {
    const bool is_selected = object.id.is(id.group, id.kind) && object.id.ns == id.ns &&
                             selector_matches(selector, object.effective["metadata"]["labels"]);
    if (object.id != id && !is_selected) continue;
    const Node live = object.live.exists() ? object.live : object.effective;
    object.live = with_kubectl_owning(two_way_merge({}, change, live), change);
    object.effective = two_way_merge({}, change, object.effective);
  }
}

void Scenario::add_to_cluster(Object object) {
  std::vector<Object>& objects = sides_.cluster.objects;
  const auto place = std::ranges::lower_bound(objects, object.id, {}, &Object::id);
  if (place == objects.end() || place->id != object.id) objects.insert(place, std::move(object));
}

}  // namespace risk
