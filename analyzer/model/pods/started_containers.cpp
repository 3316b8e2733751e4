#include "analyzer/model/pods/started_containers.h"

#include <algorithm>

#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/container_change.h"

namespace risk {
namespace {

bool reads_changed_data(const Upgrade& upgrade, const Workload& workload) {
  const auto references = upgrade.after().derived<References>().from(workload.id());
  return std::ranges::any_of(references, [&](const Reference& reference) {
    const Object* before = upgrade.before().find(reference.to);
    const Object* after = upgrade.after().find(reference.to);
    return before != nullptr && after != nullptr &&
           before->effective["data"] != after->effective["data"];
  });
}

void add_started(const Upgrade& upgrade, const Workload& workload,
                 const std::optional<Workload>& former, std::vector<StartedContainer>& all) {
  const auto around = [](const Workload& one) {
    return one.spec().without("containers").without("initContainers");
  };
  const bool has_new_setting =
      !former || around(*former) != around(workload) || reads_changed_data(upgrade, workload);
  for (const Node& container : workload.containers()) {
    const Node earlier = former ? matching_container(workload, container, *former) : Node();
    if (has_new_setting || earlier != container)
      all.push_back({workload, container, former, earlier,
                     has_new_setting || earlier.without("image") != container.without("image")});
  }
}

}  // namespace

bool StartedContainer::same_image() const { return runs_same_image(former, container); }

StartedContainers::StartedContainers(const Upgrade& upgrade) {
  if (upgrade.sides().is_install()) return;
  for (const Workload& workload : upgrade.after().workloads()) {
    if (workload.object.lifecycle != Lifecycle::managed) continue;
    const Workload* former = upgrade.before().workload(upgrade.sides().former_id(workload.id()));
    add_started(upgrade, workload, former != nullptr ? std::optional(*former) : std::nullopt, all);
  }
  for (const Workload& job : upgrade.hook_workloads()) {
    const Object* former = upgrade.sides().old_side.find(upgrade.sides().former_id(job.id()));
    add_started(
        upgrade, job,
        former != nullptr ? as_workload(*former, upgrade.setting().extensions) : std::nullopt, all);
  }
}

std::string command_line(const Node& container) {
  return join(concat({texts_of(container["command"]), texts_of(container["args"])}), " ");
}

}  // namespace risk
