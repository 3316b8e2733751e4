#include "analyzer/model/pods/orphans.h"

#include <algorithm>

#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/owners.h"
#include "analyzer/model/pods/storage.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

bool is_of_owned_kind(const Id& part, const Id& workload) {
  if (part.ns != workload.ns || !part.name.starts_with(workload.name + "-")) return false;
  if (workload.kind == "Deployment") return part.is("apps", "ReplicaSet");
  const std::string_view rest = std::string_view(part.name).substr(workload.name.size() + 1);
  return part.is("", "Pod") && (workload.kind != "StatefulSet" || parse_integer(rest));
}

/// It may have been labelled for the new selector already.
bool is_orphan_of(const Object& part, const Object& deleted, const Sides& sides) {
  if (!is_of_owned_kind(part.id, deleted.id) || controller_of(part) || has_finished(part) ||
      sides.old_side.find(part.id) != nullptr) {
    return false;
  }
  const auto selects = [&](const Object* workload) {
    return workload != nullptr && selector_matches(workload->effective["spec"]["selector"],
                                                   part.effective["metadata"]["labels"]);
  };
  return selects(&deleted) || selects(sides.new_side.find(deleted.id));
}

bool runs_pods(const Object& orphan) {
  return orphan.effective["spec"]["replicas"].integer_or(1) > 0;
}

Object owned_by(Object orphan, const Object& owner) {
  const Node reference = Node::map({{"apiVersion", Node::string(owner.api_version)},
                                    {"kind", Node::string(owner.id.kind)},
                                    {"name", Node::string(owner.id.name)}});
  orphan.effective =
      with_path(orphan.effective, "metadata.ownerReferences", Node::list({reference}));
  return orphan;
}

}  // namespace

std::optional<Remnant> remnant_of(const Object& deleted, const Sides& sides,
                                  const Setting& setting) {
  if (deleted.lifecycle != Lifecycle::managed || deleted.id.group != "apps") return std::nullopt;
  const std::optional<Workload> workload = as_workload(deleted, setting.extensions);
  if (!workload) return std::nullopt;
  Remnant remnant{deleted};
  for (const Object& part : sides.cluster.objects) {
    if (is_orphan_of(part, deleted, sides)) remnant.orphans.push_back(owned_by(part, deleted));
  }
  Node spec = deleted.effective["spec"].without("persistentVolumeClaimRetentionPolicy");
  if (!sides.orphaned.contains(deleted.id) && std::ranges::none_of(remnant.orphans, runs_pods)) {
    const auto may_be_there = [&](const Id& claim) {
      return sides.cluster.find(claim) != nullptr || !setting.snapshot.covers(claim);
    };
    if (!workload->replicas() || std::ranges::none_of(claims_of(*workload), may_be_there))
      return std::nullopt;
    spec = spec.with("replicas", Node::integer(0));
  }
  remnant.workload.effective = deleted.effective.with("spec", spec);
  remnant.workload.is_remnant = true;
  return remnant;
}

std::vector<const Object*> orphans_of(const World& world, const Workload& remnant) {
  const Id& id = remnant.id();
  std::vector<const Object*> orphans;
  for (const Object& part : id.kind == "Deployment" ? world.of_kind("apps", "ReplicaSet", id.ns)
                                                    : world.of_kind("", "Pod", id.ns)) {
    if (controller_of(part) == id && runs_pods(part)) orphans.push_back(&part);
  }
  return orphans;
}

}  // namespace risk
