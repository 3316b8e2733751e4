#include "analyzer/model/sides.h"

#include <algorithm>

#include "analyzer/base/parallel.h"
#include "analyzer/diff/renames.h"
#include "analyzer/engine/engine.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/defaults/normalize.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/model/withheld.h"

namespace risk {
namespace {

/// Which kinds have no namespace, by our table, the CRDs at hand and the objects in the cluster.
class Scopes {
 public:
  explicit Scopes(const Inputs& inputs) : knowledge_(inputs.knowledge) {
    for (const Object& object : inputs.live.objects) {
      custom_[{object.id.group, object.id.kind}] = object.id.ns.empty();
    }
    for (const Manifest* objects : {&inputs.new_side, &inputs.old_side, &inputs.live.objects}) {
      for (const Object& object : *objects) {
        if (!is_crd(object.id)) continue;
        const Node& spec = (object.live.exists() ? object.live : object.declared)["spec"];
        custom_[{spec["group"].text(), spec["names"]["kind"].text()}] =
            spec["scope"].text() == "Cluster";
      }
    }
  }

  bool has_namespace(const Id& id) const {
    if (const std::optional<bool> known = is_cluster_wide(id.group, id.kind, knowledge_))
      return !*known;
    const auto found = custom_.find({id.group, id.kind});
    if (found != custom_.end()) return !found->second;
    return !id.ns.empty() || !id.kind.starts_with("Cluster") || id.kind == "Cluster";
  }

 private:
  const Knowledge& knowledge_;
  std::map<std::pair<std::string_view, std::string_view>, bool> custom_;
};

/// What a chart could have declared of an object that was saved with `kubectl get`.
Node without_server_fields(const Node& object) {
  Node metadata = object["metadata"];
  for (const std::string_view key :
       {"uid", "resourceVersion", "generation", "creationTimestamp", "managedFields", "selfLink"}) {
    metadata = metadata.without(key);
  }
  Node annotations = metadata["annotations"];
  for (const std::string_view key :
       {"meta.helm.sh/release-name", "meta.helm.sh/release-namespace",
        "deployment.kubernetes.io/revision", "deprecated.daemonset.template.generation"}) {
    annotations = annotations.without(key);
  }
  metadata = metadata.with("annotations", annotations.size() > 0 ? annotations : Node());
  return object.without("status").with("metadata", metadata);
}

void resolve(Object& object, const Scopes& scopes, const Target& target,
             const KubeVersion& version) {
  if (!scopes.has_namespace(object.id)) {
    object.id.ns.clear();
  } else if (object.id.ns.empty()) {
    object.id.ns = target.ns;
  }
  if (object.lifecycle != Lifecycle::outside)
    object.lifecycle = target.engine->lifecycle_of(object);
  const Node& metadata = object.declared["metadata"];
  if (metadata["uid"].exists() && metadata["resourceVersion"].exists()) {
    object.declared = without_server_fields(object.declared);
  }
  if (!object.live.exists() || !object.effective.exists())
    object.effective = normalize(object.live.exists() ? object.live : object.declared, version);
  object.effective = with_namespace(object.effective, object.id.ns);
}

Side make_side(Manifest objects, const Scopes& scopes, const Target& target,
               const KubeVersion& version) {
  parallel_for(objects.size(),
               [&](std::size_t i) { resolve(objects[i], scopes, target, version); });
  std::vector<Object*> sorted;
  sorted.reserve(objects.size());
  for (Object& object : objects) sorted.push_back(&object);
  // Of copies with one id, the last counts: an ordinary object if there is one.
  std::stable_sort(sorted.begin(), sorted.end(), [](const Object* a, const Object* b) {
    const auto order = a->id <=> b->id;
    return order != 0 ? order < 0 : a->lifecycle > b->lifecycle;
  });
  Side side;
  side.objects.reserve(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    const bool is_last = i + 1 == sorted.size() || sorted[i + 1]->id != sorted[i]->id;
    (is_last ? side.objects : side.shadowed).push_back(std::move(*sorted[i]));
  }
  return side;
}

std::vector<const Object*> only_in(const Side& side, const Side& other) {
  std::vector<const Object*> found;
  for (const Object& object : side.objects) {
    if (other.find(object.id) == nullptr) found.push_back(&object);
  }
  return found;
}

/// What another release declares does not tell how this release's own object stands in the cluster.
void set_shared_apart(Sides& sides) {
  const auto is_shared = [&](const Object& object) {
    return !object.owner.empty() && sides.old_side.find(object.id) != nullptr;
  };
  for (auto* objects : {&sides.cluster.objects, &sides.cluster.shadowed}) {
    for (const Object& object : *objects) {
      if (is_shared(object)) sides.shared_with.emplace(object.id, object.owner);
    }
    std::erase_if(*objects, is_shared);
  }
}

const Id& mapped(const std::map<Id, Id>& ids, const Id& id) {
  const auto found = ids.find(id);
  return found == ids.end() ? id : found->second;
}

}  // namespace

std::span<const Object> Side::copies_of(const Id& id) const {
  return {std::ranges::lower_bound(shadowed, id, {}, &Object::id),
          std::ranges::upper_bound(shadowed, id, {}, &Object::id)};
}

const Id& Sides::former_id(const Id& id) const { return mapped(renamed_from, id); }
const Id& Sides::later_id(const Id& id) const { return mapped(renamed_to, id); }

bool Sides::differ() const {
  return !std::ranges::equal(old_side.objects, new_side.objects, {}, &Object::declared,
                             &Object::declared);
}

Sides pair_sides(const Inputs& inputs, const KubeVersion& version) {
  const Scopes scopes(inputs);
  Sides sides{.old_side = make_side(inputs.old_side, scopes, inputs.target, version),
              .new_side = make_side(inputs.new_side, scopes, inputs.target, version),
              .cluster = make_side(with_withheld_restored(inputs), scopes, inputs.target, version)};
  set_shared_apart(sides);
  for (const StoredRevision& revision : inputs.other_revisions)
    sides.other_revisions.push_back(make_side(revision.manifest, scopes, inputs.target, version));
  for (const Rename& rename : pair_renames(only_in(sides.old_side, sides.new_side),
                                           only_in(sides.new_side, sides.old_side))) {
    sides.renamed_to[rename.before->id] = rename.after->id;
    sides.renamed_from[rename.after->id] = rename.before->id;
  }
  return sides;
}

}  // namespace risk
