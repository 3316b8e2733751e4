#include "analyzer/check/replacement.h"

#include <algorithm>

#include "analyzer/check/claim_growth.h"
#include "analyzer/kube/api/apis.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/data_fate.h"
#include "analyzer/model/pods/orphans.h"

namespace risk {
namespace {

struct KindAdvice {
  std::string_view kind;
  bool deletes;
  Text advice;
};

std::vector<KindAdvice> kind_advice(const Engine& engine) {
  const Text binding_advice = tell(
      "Give the binding a new name, or delete it just before the upgrade: its subjects lose the "
      "role until {} creates it again.",
      engine);
  const Text class_advice = tell(
      "Delete it just before the upgrade, and {} creates it again. What already uses it stays as "
      "it is.",
      engine);

  return {
      {"CSIDriver", true, class_advice},
      {"ClusterRoleBinding", true, binding_advice},
      {"ConfigMap", true,
       "Give the ConfigMap a new name, or delete it just before the upgrade and restart the pods "
       "that use it afterwards."},
      {"EndpointSlice", true, "Give it a new name, or delete it just before the upgrade."},
      {"IngressClass", true, class_advice},
      {"Job", true,
       "Delete the Job once it has finished, and the upgrade runs it anew. To end this for good, "
       "make it a hook or put the revision in its name."},
      {"PersistentVolume", false,
       "Keep the old value, or add a volume under a new name. Deleting this one can delete its "
       "data."},
      {"PersistentVolumeClaim", false,
       "Keep the old value, or add a claim under a new name and copy the data. Deleting this claim "
       "can delete its volume."},
      {"PriorityClass", true, class_advice},
      {"ResourceQuota", true, "Give the quota a new name, or delete it just before the upgrade."},
      {"RoleBinding", true, binding_advice},
      {"RuntimeClass", true, class_advice},
      {"Secret", false,
       "Give the Secret a new name, or back it up and delete it just before the upgrade. A chart "
       "that looks up generated values in it will then generate new ones."},
      {"StorageClass", true, class_advice},
  };
}

/// The step after which the new selector matches what is orphaned, if one can be aimed at that
/// alone.
std::optional<ClusterEdit> relabelling(const Workload& old, const Node& selector,
                                       const World& world) {
  const Id& id = old.id();
  ClusterEdit edit{.action = ClusterEdit::Action::label,
                   .object = id.kind == "Deployment" ? make_id("apps", "ReplicaSet", id.ns, "")
                                                     : make_id("", "Pod", id.ns, "")};
  Node labels = old.labels();
  for (const Entry& label : selector["matchLabels"].entries()) {
    if (labels[label.key] != label.value) edit.pairs.emplace_back(label.key, label.value.text());
    labels = labels.with(label.key, label.value);
  }
  edit.overwrites = !edit.pairs.empty();
  // With this label, the new DaemonSet could take the old pods for up to date.
  if (id.kind == "DaemonSet") edit.dropped = {std::string(generation_label)};
  if (!selector_matches(selector, labels) ||
      world.selected_by(id.ns, selector_of_labels(old.labels())).size() != 1) {
    return std::nullopt;
  }
  for (const Entry& label : old.labels().entries())
    edit.selector.emplace_back(label.key, label.value.text());
  return edit;
}

/// Deletes a workload and its pods, but no claim, whatever its retention policy.
Remedy shutdown_of(const Workload& workload) {
  const Id& id = workload.id();
  Remedy remedy = deletion_of(id, " and its pods; it is down until the new ones are ready");
  if (!deletes_claims(workload, "whenDeleted")) return remedy;
  remedy.edits.front().action = ClusterEdit::Action::orphan;
  for (std::int64_t pod = 0; pod < std::min(workload.replicas().value_or(1), most_ordinals);
       ++pod) {
    remedy.edits.push_back(
        {ClusterEdit::Action::remove,
         make_id("", "Pod", id.ns, say("{}-{}", id.name, first_ordinal(workload) + pod))});
  }
  return remedy;
}

/// A pod cannot be given another volume, so a StatefulSet would never get past such an orphan.
bool needs_new_claims(const Workload& old, const Node& spec) {
  return std::ranges::any_of(spec["volumeClaimTemplates"].items(), [&](const Node& claim) {
    return std::ranges::none_of(old.claim_templates().items(), [&](const Node& former) {
      return former["metadata"]["name"] == claim["metadata"]["name"];
    });
  });
}

Replacement hand_over_pods(const Workload& old, const Node& spec, const World& world) {
  const Id& id = old.id();
  const Text kind = as_name(id.kind);
  if (needs_new_claims(old, spec)) {
    return {
        "Keep the old claim templates, or delete the StatefulSet just before the upgrade. Its "
        "pods cannot take another claim, so it is down until the new ones are ready.",
        {shutdown_of(old)}};
  }
  const ClusterEdit orphan{ClusterEdit::Action::orphan, id};
  if (id.kind != "DaemonSet" && selector_matches(spec["selector"], old.labels())) {
    return {tell("Keep the old value, or delete only the {} just before the upgrade: its pods keep "
                 "running, and the new one adopts them.",
                 kind),
            {{tell("Delete {}, but leave its pods running", id), {orphan}}}};
  }
  if (const auto relabel = relabelling(old, spec["selector"], world)) {
    return {tell("Keep the old selector, or just before the upgrade delete only the {} and label "
                 "what it leaves running, so that the new one adopts it.",
                 kind),
            {{tell("Delete {}, but leave its pods running for the new one to adopt", id),
              {orphan, *relabel}}}};
  }
  return {tell("Keep the old selector, or delete the {} just before the upgrade. The new selector "
               "cannot adopt its pods, so it is down until the new ones are ready.",
               kind),
          {shutdown_of(old)}};
}

Replacement replace_controller(const Workload& old, const Node& spec, const World& world) {
  const ClaimGrowth growth = plan_claim_growth(old, spec["volumeClaimTemplates"], world);
  if (!growth.obstacle.empty()) {
    return {tell("Keep the old size: {}. For more room, add a claim and copy the data.",
                 growth.obstacle)};
  }
  Replacement replacement = hand_over_pods(old, spec, world);
  if (old.claim_templates() != spec["volumeClaimTemplates"]) {
    replacement.advice += growth.remedies.empty() ? Text(" Existing claims stay as they are.")
                                                  : " Grow the existing claims first.";
  }
  replacement.remedies.insert(replacement.remedies.begin(), growth.remedies.begin(),
                              growth.remedies.end());
  return replacement;
}

Replacement replace_pod(const Workload& pod) {
  if (std::ranges::any_of(pod.volumes(), [](const Node& volume) {
        return volume["emptyDir"].exists() || volume["ephemeral"].exists();
      })) {
    return {"Save what its temporary volumes hold, then delete the Pod just before the upgrade."};
  }
  return {"Delete the Pod just before the upgrade, or run it from a Deployment.",
          {deletion_of(pod.id())}};
}

Replacement replace_service(const Object& service, const Engine& engine) {
  if (is_balanced(service.effective["spec"])) {
    return {
        "Keep the old value, or add a second Service and move the clients to it. Deleting "
        "this one gives up its load balancer and its address."};
  }
  return {
      tell("Keep the old value, or delete the Service just before the upgrade: it is "
           "unreachable until {} creates it again, with a new address.",
           engine),
      {deletion_of(service.id, "; it is unreachable until the upgrade, and gets a new address")}};
}

}  // namespace

Replacement plan_replacement(const Write& write, const Upgrade& upgrade) {
  const Id& id = write.current->id;
  if (const Workload* old = upgrade.before().workload(id)) {
    if (id.group == "apps") {
      return replace_controller(*old, write.object.effective["spec"], upgrade.before());
    }
    if (id.is("", "Pod")) return replace_pod(*old);
  }
  if (id.is("", "Service")) return replace_service(*write.current, upgrade.engine());
  const std::vector<KindAdvice> rows = kind_advice(upgrade.engine());
  const auto row = std::ranges::find(rows, id.kind, &KindAdvice::kind);
  if (row == rows.end() || !is_built_in_group(id.group)) return {};
  if (!row->deletes) return {row->advice};
  Remedies remedies{deletion_of(id)};
  if (!id.is("", "ConfigMap")) return {row->advice, remedies};
  // A kubelet does not watch an immutable ConfigMap, so not even a mounted one is read again.
  for (const Id& user : upgrade.after().derived<References>().users_of(id)) {
    const Workload* workload = upgrade.after().workload(user);
    if (workload != nullptr && can_restart(*workload) && upgrade.before().workload(user) &&
        !upgrade.restarts(user))
      remedies.push_back(restart_of(user));
  }
  return {row->advice, remedies};
}

Remedies safe_removal(const Object& object, const Upgrade& upgrade) {
  const Id& id = object.id;
  if (!is_built_in_group(id.group)) return {};
  if (const std::optional<Workload> workload = as_workload(object, upgrade.setting().extensions)) {
    if (id.is("", "Pod")) return replace_pod(*workload).remedies;
    if (id.group != "apps") return {deletion_of(id)};
    return hand_over_pods(*workload, object.effective["spec"], upgrade.before()).remedies;
  }
  if (id.is("", "Service")) return replace_service(object, upgrade.engine()).remedies;
  const bool is_only_settings =
      id.group == groups::rbac || is_one_of(id.kind, {"ConfigMap", "HorizontalPodAutoscaler",
                                                      "NetworkPolicy", "PodDisruptionBudget"});
  return is_only_settings ? Remedies{deletion_of(id)} : Remedies();
}

Remedies final_removal(const Object& object, const Upgrade& upgrade) {
  const Workload* workload = upgrade.before().workload(object.id);
  const bool is_safe = workload != nullptr && object.id.group == "apps"
                           ? !deletes_claims(*workload, "whenDeleted")
                           : !safe_removal(object, upgrade).empty();
  return is_safe ? Remedies{deletion_of(object.id)} : Remedies();
}

bool can_restart(const Workload& workload) {
  return workload.id().group == "apps" && workload.id().kind != "ReplicaSet" &&
         !rollout_pause_of(workload);
}

}  // namespace risk
