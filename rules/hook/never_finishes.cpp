#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/kube/fields/image.h"
#include "analyzer/model/pods/started_containers.h"

namespace risk::rules::hook::never_finishes {
namespace {

struct Obstacle {
  Text reason;
  Node at;
  std::vector<Id> related;
};

bool idles_for_ever(const Node& container) { return reads_as("idles", command_line(container)); }

/// A workload in which the same program, started in the same way, runs for good.
const Workload* keeps_running_in(const World& world, const Node& container) {
  const std::string repository = parse_image(container["image"].text()).repository;
  for (const Workload& workload : world.workloads()) {
    const Node& twin = workload.spec()["containers"].item_with("name", container["name"].text());
    if (workload.keeps_running() && twin.exists() && twin["env"] == container["env"] &&
        parse_image(twin["image"].text()).repository == repository &&
        command_line(twin) == command_line(container))
      return &workload;
  }
  return nullptr;
}

/// Scripts stop a sidecar through its quit endpoint, a signal or a shared file.
bool stops_its_sidecar(const Workload& hook) {
  return hook.spec()["shareProcessNamespace"].boolean_or(false) ||
         std::ranges::any_of(hook.containers(), [](const Node& container) {
           return reads_as("stopsSidecar", command_line(container));
         });
}

std::optional<Obstacle> obstacle_of(const World& world, const Workload& hook) {
  const Node& policy = hook.spec()["restartPolicy"];
  if (hook.id().kind == "Pod" && policy.text_or("Always") == "Always")
    return Obstacle{"its restartPolicy is Always", policy};
  const Node& spec = hook.object.effective["spec"];
  if (spec["parallelism"].integer_or(1) == 0)
    return Obstacle{"its parallelism is 0", spec["parallelism"]};
  const Node& containers = hook.spec()["containers"];
  for (const Node& container : containers.items()) {
    const Text name = as_name(container["name"]);
    if (stops_its_sidecar(hook)) break;
    if (idles_for_ever(container))
      return Obstacle{tell("container {} waits for ever", name), container};
    if (containers.size() < 2) break;
    if (const Workload* server = keeps_running_in(world, container)) {
      return Obstacle{tell("container {} keeps running, as it does in {}", name, server->id()),
                      container,
                      {server->id()}};
    }
    // A script around it may wait for the others to end.
    if (reads_as("sidecar", container["name"].text()) &&
        !contains_any(command_line(container), {"\n", ";", "&", "exit"}))
      return Obstacle{tell("container {} seems to be a sidecar, which nothing stops", name),
                      container};
  }
  return std::nullopt;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (!upgrade.sides().differ()) return findings;
  std::set<Id> seen;
  for (const Workload& hook : upgrade.hook_workloads()) {
    const Id& id = hook.id();
    if ((!id.is("batch", "Job") && !id.is("", "Pod")) || !seen.insert(id).second) continue;
    const std::optional<Obstacle> obstacle = obstacle_of(upgrade.after(), hook);
    if (!obstacle) continue;
    findings.push_back(
        {.subject = id,
         .at = obstacle->at,
         .message = tell("{} is a hook that cannot finish: {}", id, obstacle->reason),
         .impact = tell("{} waits for it until the upgrade times out", upgrade.engine()),
         .related = obstacle->related});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "hook/never-finishes",
    .severity = Severity::warning,
    .summary = "A hook's pod has a container that never exits, so the upgrade times out.",
    .fix =
        "Let every container exit. Make a sidecar an init container with restartPolicy: Always, or "
        "keep it out of the hook.",
    .many = "{} hooks cannot finish",
    .check = check};

}  // namespace risk::rules::hook::never_finishes
