#include "analyzer/source/cluster/reading_plan.h"

#include <algorithm>

#include "analyzer/knowledge/ecosystem.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/kube/schema/crd/definition.h"

namespace risk {
namespace {

/// When a kind matters in other namespaces than the release's.
enum class Reach {
  local,
  shared,      ///< If the release has roles, bindings or anything cluster-wide.
  node_ports,  ///< As `shared`, or if the release names a node port.
};

struct ReadKind {
  std::string_view group;
  std::string_view kind;
  Reach reach = Reach::local;
};

// docs/examples/read-only-role.yaml grants these.
constexpr auto read_kinds = std::to_array<ReadKind>({
    {"", "ConfigMap"},
    {"", "LimitRange"},
    {"", "Namespace"},
    {"", "Node"},
    {"", "PersistentVolume"},
    {"", "PersistentVolumeClaim"},
    {"", "Pod"},
    {"", "ReplicationController"},
    {"", "ResourceQuota"},
    {"", "Secret"},
    {"", "Service", Reach::node_ports},
    {"", "ServiceAccount", Reach::shared},
    {"apps", "DaemonSet", Reach::shared},
    {"apps", "Deployment", Reach::shared},
    {"apps", "ReplicaSet"},
    {"apps", "StatefulSet", Reach::shared},
    {"autoscaling", "HorizontalPodAutoscaler"},
    {"batch", "CronJob", Reach::shared},
    {"batch", "Job"},
    {"policy", "PodDisruptionBudget"},
    {"apiregistration.k8s.io", "APIService"},
    {"node.k8s.io", "RuntimeClass"},
    {"scheduling.k8s.io", "PriorityClass"},
    {groups::admission, "MutatingAdmissionPolicy"},
    {groups::admission, "MutatingAdmissionPolicyBinding"},
    {groups::admission, "MutatingWebhookConfiguration"},
    {groups::admission, "ValidatingAdmissionPolicy"},
    {groups::admission, "ValidatingAdmissionPolicyBinding"},
    {groups::admission, "ValidatingWebhookConfiguration"},
    {groups::networking, "Ingress", Reach::shared},
    {groups::networking, "IngressClass"},
    {groups::networking, "NetworkPolicy"},
    {groups::rbac, "ClusterRole"},
    {groups::rbac, "ClusterRoleBinding"},
    {groups::rbac, "Role", Reach::shared},
    {groups::rbac, "RoleBinding", Reach::shared},
    {groups::storage, "StorageClass"},
});

void add_if_served(ReadingPlan& plan, const ClusterApis& cluster, std::string_view group,
                   std::string_view kind, bool everywhere) {
  if (const ServedKind* served = cluster.find(group, kind)) plan.add(*served, everywhere);
}

/// Whether objects that the row is about can bear on a release that does not hold them.
bool bears_on_others(const KindRow& row) {
  return !row.references.empty() || !row.creates.empty() || !row.selects.empty() ||
         !row.pod_template.empty() || row.listeners || row.autoscaler || row.policy;
}

/// The same, from another namespace.
bool crosses_namespaces(const KindRow& row) {
  return !row.pod_template.empty() || !row.hosts.empty() || !row.selects.empty() || row.listeners;
}

/// The custom kinds that the rows describe, and those that they name. `is_wide` tells whether to
/// read a kind in all namespaces.
void add_described_kinds(ReadingPlan& plan, const ClusterApis& cluster, const Knowledge& knowledge,
                         const auto& is_wide) {
  for (const ServedKind& served : cluster.kinds) {
    for (const KindRow* row : knowledge.of_kind(served.group, served.kind)) {
      if (!bears_on_others(*row)) continue;
      const bool everywhere = is_wide(served, *row);
      plan.add(served, everywhere);
      for (const ReferenceRow& reference : row->references) {
        add_if_served(plan, cluster, reference.group, reference.kind, false);
        if (reference.group.empty())
          add_if_served(plan, cluster, served.group, reference.kind, false);
        add_if_served(plan, cluster, served.group, reference.grant, everywhere);
      }
      for (const SelectionRow& selection : row->selects)
        add_if_served(plan, cluster, served.group, selection.kind, false);
    }
  }
}

bool names_node_port(const Object& object) {
  const auto ports = object.declared["spec"]["ports"].items();
  return object.id.is("", "Service") &&
         std::any_of(ports.begin(), ports.end(),
                     [](const Node& port) { return port["nodePort"].integer_or(0) > 0; });
}

/// Its kind is read in its version, so that the live object and the manifest compare.
void add_own(ReadingPlan& plan, const ClusterApis& cluster, const Object& object) {
  if (object.id.is("", "Namespace")) plan.namespaces.insert(object.id.name);
  if (is_crd(object.id)) {
    plan.definitions.insert(object.id.name);
    return;
  }
  const ServedKind* const served = cluster.find(object.id.group, object.id.kind);
  if (served == nullptr) return;
  if (served->namespaced && !object.id.ns.empty()) plan.namespaces.insert(object.id.ns);
  if (contains(served->group, ".")) {
    plan.definitions.insert(say("{}.{}", served->resource, served->group));
  }
  ServedKind kind = *served;
  if (cluster.serves(object.api_version, kind.kind)) kind.version = version_of(object.api_version);
  plan.add(kind, false);
}

/// The API groups that the roles of a manifest allow watching.
std::set<std::string> watched_groups(const Manifest& side) {
  std::set<std::string> watched;
  for (const Object& object : side) {
    if (object.id.group != groups::rbac) continue;
    for (const Node& rule : object.declared["rules"].items()) {
      if (!has_item_or_star(rule["verbs"], "watch")) continue;
      for (const Node& group : rule["apiGroups"].items()) watched.emplace(group.text());
    }
  }
  return watched;
}

/// The custom kinds of groups that the release stops watching: their objects may be abandoned.
void add_abandoned_kinds(ReadingPlan& plan, const ClusterApis& cluster, const Manifest& old_side,
                         const Manifest& new_side) {
  const std::set<std::string> before = watched_groups(old_side);
  const std::set<std::string> after = watched_groups(new_side);
  if (after.empty() || after.contains("*")) return;
  for (const ServedKind& served : cluster.kinds) {
    const bool is_custom = contains(served.group, ".") && !served.group.ends_with(".k8s.io");
    if (is_custom && before.contains(served.group) && !after.contains(served.group))
      plan.add(served, true);
  }
}

}  // namespace

void ReadingPlan::add(const ServedKind& kind, bool everywhere) {
  for (Listing& listing : listings) {
    if (listing.kind.kind != kind.kind || listing.kind.group != kind.group) continue;
    listing.everywhere = listing.everywhere || everywhere;
    return;
  }
  listings.push_back({kind, everywhere || !kind.namespaced});
}

ReadingPlan plan_for_release(const ClusterApis& cluster, const std::string& ns,
                             const Manifest& old_side, const Manifest& new_side,
                             const Knowledge& knowledge) {
  ReadingPlan plan{.namespaces = {ns}};
  std::set<std::string_view> own_groups;
  bool is_shared = false;
  bool has_node_port = false;
  for (const Manifest* side : {&new_side, &old_side}) {
    for (const Object& object : *side) {
      add_own(plan, cluster, object);
      const ServedKind* const served = cluster.find(object.id.group, object.id.kind);
      is_shared |= object.id.group == groups::rbac || (served != nullptr && !served->namespaced);
      own_groups.insert(object.id.group);
      has_node_port |= names_node_port(object);
    }
    add_defined_kinds(plan, cluster, *side, true);
  }
  for (const ReadKind& row : read_kinds) {
    add_if_served(plan, cluster, row.group, row.kind,
                  (row.reach != Reach::local && is_shared) ||
                      (row.reach == Reach::node_ports && has_node_port));
  }
  add_abandoned_kinds(plan, cluster, old_side, new_side);
  add_described_kinds(plan, cluster, knowledge, [&](const ServedKind& kind, const KindRow& row) {
    return crosses_namespaces(row) && (is_shared || own_groups.contains(kind.group));
  });
  return plan;
}

ReadingPlan plan_for_status(const ClusterApis& cluster, const std::string& ns,
                            const Manifest& manifest, const Knowledge& knowledge) {
  ReadingPlan plan{.namespaces = {ns}};
  for (const Object& object : manifest) {
    if (object.lifecycle == Lifecycle::managed) add_own(plan, cluster, object);
  }
  // The CRDs of the kinds that it merely uses tell nothing of its health.
  plan.definitions.clear();
  for (const Object& object : manifest) {
    if (is_crd(object.id)) plan.definitions.insert(object.id.name);
  }
  for (const std::string_view kind : {"PersistentVolumeClaim", "Pod"})
    add_if_served(plan, cluster, "", kind, false);
  for (const std::string_view kind : {"DaemonSet", "Deployment", "ReplicaSet", "StatefulSet"})
    add_if_served(plan, cluster, "apps", kind, false);
  add_if_served(plan, cluster, "autoscaling", "HorizontalPodAutoscaler", false);
  add_if_served(plan, cluster, "discovery.k8s.io", "EndpointSlice", false);
  for (const ServedKind& served : cluster.kinds) {
    for (const KindRow* row : knowledge.of_kind(served.group, served.kind)) {
      if (row->autoscaler || !row->pod_template.empty()) plan.add(served, false);
    }
  }
  return plan;
}

ReadingPlan plan_for_any_release(const ClusterApis& cluster, const Strings& namespaces,
                                 bool everywhere, const Knowledge& knowledge) {
  ReadingPlan plan{.namespaces = {namespaces.begin(), namespaces.end()}};
  for (const ReadKind& row : read_kinds)
    add_if_served(plan, cluster, row.group, row.kind, everywhere);
  add_if_served(plan, cluster, groups::extensions, crd_kind, true);
  add_described_kinds(plan, cluster, knowledge,
                      [&](const ServedKind&, const KindRow&) { return everywhere; });
  for (Listing& listing : plan.listings) listing.everywhere |= everywhere;
  return plan;
}

void add_defined_kinds(ReadingPlan& plan, const ClusterApis& cluster, const Manifest& objects,
                       bool everywhere) {
  for (const Object& object : objects) {
    if (!is_crd(object.id)) continue;
    const Node& spec = (object.declared.exists() ? object.declared : object.live)["spec"];
    add_if_served(plan, cluster, spec["group"].text(), spec["names"]["kind"].text(), everywhere);
  }
}

}  // namespace risk
