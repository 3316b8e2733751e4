#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/model/apply/replace.h"
#include "analyzer/model/links/references.h"

namespace risk::rules::apply::replace_refused {
namespace {

/// Immutable fields that the cluster has filled in, and that the new manifest leaves out.
struct Loss {
  Strings paths;
  Text doubt;  ///< What keeps the rejection from being certain, if anything.
  std::vector<Id> related;
};

Loss loss_in_snapshot(const Write& write, const Upgrade& upgrade) {
  const Setting& setting = upgrade.setting();
  Loss loss;
  for (const FrozenChange& change : frozen_changes(
           {write.object.id, write.current->effective, write.object.effective, setting.version},
           setting.extensions)) {
    if (is_lost_by_replace(upgrade, write, change)) loss.paths.push_back(change.path);
  }
  return loss;
}

/// What binding, scheduling and the API server fill in on any cluster.
Loss expected_loss(const Write& write, const Upgrade& upgrade) {
  const Id& id = write.object.id;
  const Node& old = write.current->effective["spec"];
  const auto lacks = [&](std::string_view key) {
    return !old[key].exists() && !write.object.effective["spec"][key].exists();
  };
  if (id.is("", "PersistentVolumeClaim") && lacks("volumeName")) {
    std::vector<Id> users = upgrade.before().derived<References>().users_of(id);
    const Text doubt = users.empty() ? Text("Unless the claim is not bound") : Text();
    return {{"spec.volumeName"}, doubt, std::move(users)};
  }
  if (id.is("batch", "Job") && lacks("selector")) {
    const bool expires = old["ttlSecondsAfterFinished"].exists();
    return {{"spec.selector"}, expires ? Text("Unless the Job has expired by then") : Text()};
  }
  if (id.is("", "Pod") && lacks("nodeName")) return {{"spec.nodeName"}};
  return {};
}

Loss loss_of(const Write& write, const Upgrade& upgrade) {
  // Later servers keep a Service's address, as do the last patch releases of 1.20 and 1.21.
  if (write.object.id.is("", "Service") && upgrade.setting().version.before(22) &&
      has_cluster_ip(write.current->effective["spec"]) &&
      has_cluster_ip(write.object.effective["spec"]) &&
      write.object.declared["spec"]["clusterIP"].size() == 0) {
    return {{"spec.clusterIP"}, "Unless it has a patch release from after August 2021"};
  }
  return write.current->live.exists() ? loss_in_snapshot(write, upgrade)
                                      : expected_loss(write, upgrade);
}

Text fix_for(const Id& id, const Engine& engine) {
  if (engine.stores_release()) return {};
  return id.is("batch", "Job")
             ? Text("Add Force=true to the Job's sync options, so that it is created anew.")
             : "Set Replace=true only on the objects that need it, or use ServerSideApply=true.";
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  // Helm sends every object at each upgrade. Other engines start only if there is a difference.
  if (!upgrade.engine().stores_release() && !upgrade.sides().differ() &&
      !upgrade.setting().target.changes_method)
    return findings;
  for (const Write& write : upgrade.writes()) {
    const Id& id = write.object.id;
    if (write.current == nullptr || !write.applied.sent ||
        upgrade.method_for(id) != ApplyMethod::replace)
      continue;
    Loss loss = loss_of(write, upgrade);
    if (loss.paths.empty()) continue;
    findings.push_back(
        {.subject = id,
         .path = loss.paths.front(),
         .proven = loss.doubt.empty(),
         .message = tell("{} is replaced whole, and so loses {}, which the cluster filled in", id,
                         listed_names(loss.paths, 2)),
         .impact = loss.doubt.empty() ? "That is immutable, so the API server refuses the update"
                                      : tell("{}, the API server refuses the update", loss.doubt),
         .related = std::move(loss.related),
         .fix = fix_for(id, upgrade.engine()),
         .superseded_by = {id}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/replace-refused",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "An object is replaced whole, and so loses an immutable field that the cluster filled in.",
    .fix = "Upgrade without the force option. It replaces objects, and does not recreate them.",
    .many = "{} objects cannot be replaced",
    .check = check};

}  // namespace risk::rules::apply::replace_refused
