#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/model/pods/programs.h"

namespace risk::rules::hook::sidecar_never_ends {
namespace {

bool is_injected(const World& world, const Workload& job, const SidecarRow& row) {
  if (row.exempt.admits(job.pod) || job.is_on_host_network()) return false;
  const Object* ns = world.find(namespace_id(job.id().ns));
  return row.pods.admits(job.pod) || (ns != nullptr && row.namespaces.admits(ns->effective));
}

/// A sidecar that is an init container ends with the Job. Running pods show which kind the mesh
/// injects, and else the injector's version does.
bool injects_init_container(const World& world, const SidecarRow& row) {
  for (const Object& pod : world.of_kind("", "Pod")) {
    if (pod.effective["spec"]["initContainers"].item_with("name", row.container).exists())
      return true;
  }
  for (const Object& pod : world.of_kind("", "Pod")) {
    if (pod.effective["spec"]["containers"].item_with("name", row.container).exists() &&
        pod.effective["spec"]["containers"].size() > 1)
      return false;
  }
  return std::ranges::any_of(world.workloads(), [&row](const Workload& workload) {
    const Image image = parse_image(workload.spec()["containers"].item(0)["image"].text());
    return !row.ends_from.empty() && is_image(row.injector, image.repository) &&
           reaches(image.version(), parse_version(row.ends_from));
  });
}

/// A hook that was injected before has its own way of ending, or no upgrade would have finished.
bool ran_with_it(const Upgrade& upgrade, const Workload& job, const SidecarRow& row) {
  const Object* former = upgrade.sides().old_side.find(upgrade.sides().former_id(job.id()));
  if (former == nullptr) return false;
  const std::optional<Workload> earlier = as_workload(*former, upgrade.setting().extensions);
  return earlier && is_injected(upgrade.before(), *earlier, row);
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Workload& job : upgrade.hook_workloads()) {
    for (const KindRow* kind : rows_about(job.object, upgrade.setting().extensions.knowledge)) {
      if (!kind->sidecar) continue;
      const SidecarRow& row = *kind->sidecar;
      if (!is_injected(upgrade.after(), job, row) || ran_with_it(upgrade, job, row) ||
          injects_init_container(upgrade.after(), row))
        continue;
      findings.push_back(
          {.subject = job.id(),
           .message =
               tell("{} is a hook whose pod gets the sidecar {}", job.id(), as_name(row.container)),
           .impact =
               "Unless it is injected as a native sidecar it never exits, so the Job does not "
               "complete and the upgrade times out",
           .fix = as_name(row.opt_out)});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "hook/sidecar-never-ends",
    .severity = Severity::warning,
    .summary = "A hook's Job gets a mesh's sidecar, which keeps it from completing.",
    .fix = "Turn off the injection for the hook's pods.",
    .many = "{} hooks get a sidecar that never ends",
    .check = check};

}  // namespace risk::rules::hook::sidecar_never_ends
