#include "analyzer/source/cluster/take_snapshot.h"

#include <algorithm>

#include "analyzer/base/error.h"

namespace risk {
namespace {

const ServedKind& kind_named(const ClusterApis& cluster, const std::string& name) {
  for (const ServedKind& kind : cluster.kinds) {
    for (const std::string& spelling : {lower(kind.kind), kind.resource}) {
      if (is_one_of(lower(name), {spelling, say("{}.{}", spelling, kind.group)})) return kind;
    }
  }
  throw Error(say("the cluster serves no kind {}", name));
}

/// The custom resources that an upgrade of their CRD could break, unless they are read already.
ReadingPlan plan_for_helms_kinds(const ClusterApis& cluster, const ReadingPlan& first,
                                 Manifest objects, bool everywhere) {
  std::erase_if(objects, [](const Object& object) {
    return object.live["metadata"]["labels"]["app.kubernetes.io/managed-by"].text() != "Helm";
  });
  ReadingPlan plan = first;
  add_defined_kinds(plan, cluster, objects, everywhere);
  plan.listings.erase(plan.listings.begin(),
                      plan.listings.begin() + static_cast<std::ptrdiff_t>(first.listings.size()));
  return plan;
}

/// A mistyped one would be saved as covered, and empty.
void require_namespaces(const Strings& names, const Snapshot& snapshot) {
  if (!snapshot.covers("", "Namespace", "")) return;
  for (const std::string& name : names) {
    if (std::ranges::count(snapshot.objects, namespace_id(name), &Object::id) == 0) {
      throw Error(say("the cluster has no namespace {}", name));
    }
  }
}

}  // namespace

Snapshot take_snapshot(const Kubectl& kubectl, const SnapshotScope& scope,
                       const Progress& progress) {
  progress("Asking the cluster what it serves");
  const ClusterApis cluster = discover_cluster(kubectl);
  ReadingPlan plan =
      plan_for_any_release(cluster, scope.namespaces, scope.everywhere, scope.knowledge);
  for (const std::string& name : scope.more_kinds)
    plan.add(kind_named(cluster, name), scope.everywhere);

  Snapshot snapshot = read_cluster(kubectl, cluster, plan, progress);
  if (!scope.everywhere) require_namespaces(scope.namespaces, snapshot);
  const Snapshot custom = read_cluster(
      kubectl, cluster, plan_for_helms_kinds(cluster, plan, snapshot.objects, scope.everywhere),
      progress);
  add_reading(snapshot, custom);
  if (snapshot.coverage.empty()) throw Error(join(snapshot.unchecked, "\n"));
  return snapshot;
}

}  // namespace risk
