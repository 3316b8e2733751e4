#include "analyzer/model/links/service_backends.h"

#include <algorithm>

#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/kube/fields/service.h"

namespace risk {
namespace {

constexpr std::string_view controller_labels[] = {"apps.kubernetes.io/pod-index",
                                                  "controller-revision-hash", "pod-template-hash",
                                                  "statefulset.kubernetes.io/pod-name"};

Node template_selector(const World& world, const Object& service) {
  Node labels = service.effective["spec"]["selector"];
  for (const std::string_view label : controller_labels) {
    if (labels[label].exists()) labels = labels.without(label);
  }
  for (const KindRow* row : rows_about(service, world.setting().extensions.knowledge)) {
    for (const std::string& label : row->controller_labels) labels = labels.without(label);
  }
  return labels;
}

std::vector<const Workload*> selected(const World& world, const Object& service) {
  auto workloads =
      world.selected_by(service.id.ns, selector_of_labels(template_selector(world, service)));
  std::erase_if(workloads, [](const Workload* workload) { return !workload->keeps_running(); });
  return workloads;
}

}  // namespace

BackendChanges::BackendChanges(const Upgrade& upgrade) {
  const auto pods_change = [&upgrade](const Workload* workload) {
    const Workload* later = upgrade.after().workload(workload->id());
    return later == nullptr || later->pod != workload->pod;
  };
  for (const Object& service : upgrade.after().of_kind("", "Service")) {
    const Object* former = upgrade.before().find(upgrade.sides().former_id(service.id));
    if (former == nullptr || template_selector(upgrade.after(), service).entries().empty() ||
        !has_cluster_ip(service.effective["spec"])) {
      continue;
    }
    const std::vector<const Workload*> backends = selected(upgrade.before(), *former);
    const bool changes =
        former->id != service.id || former->effective["spec"] != service.effective["spec"];
    if (backends.empty() || (!changes && std::ranges::none_of(backends, pods_change))) continue;
    all.push_back({*former, service, backends, selected(upgrade.after(), service),
                   selected(upgrade.before(), service)});
  }
}

}  // namespace risk
