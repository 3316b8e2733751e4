#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/pods/scheduling.h"

namespace risk::rules::hook::lacks_pod_settings {
namespace {

/// What a pod may need in order to run in this cluster at all.
struct Need {
  std::string_view field;
  Wording impact;
};
constexpr Need needs[] = {
    {"imagePullSecrets", "It cannot pull its image, so the upgrade times out"},
    {"tolerations", "If all nodes have those taints it stays Pending, and the upgrade times out"},
    {"nodeSelector", "It may land on a node that cannot run it, and the upgrade then fails"},
};

std::string registry_of(const Workload& workload) {
  return std::string(split(workload.spec()["containers"].item(0)["image"].text(), '/').front());
}

/// The value that all workloads of the release have; missing if they do not agree.
Node common_value(const std::vector<const Workload*>& workloads, std::string_view field) {
  const Node& first = workloads.front()->spec()[field];
  const bool agree = std::ranges::all_of(
      workloads, [&](const Workload* workload) { return workload->spec()[field] == first; });
  return agree && first.size() > 0 ? first : Node();
}

/// What the chart sets by itself is no sign of what the cluster asks for.
bool is_users_own(const Upgrade& upgrade, const Node& value) {
  const std::string_view word = value.is_map()
                                    ? std::string_view(value.entries().front().key)
                                    : value.item(0)["key"].text_or(value.item(0)["name"].text());
  return !word.empty() && values_mention(upgrade, word).value_or(!contains(word, "kubernetes.io/"));
}

bool lacks(const World& world, const Workload& job, std::string_view field) {
  const Object* account = world.find(job.account());
  return job.spec()[field].size() == 0 &&
         (account == nullptr || account->effective[field].size() == 0);
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  std::vector<const Workload*> workloads;
  for (const Workload& workload : upgrade.after().workloads()) {
    if (workload.object.lifecycle == Lifecycle::managed) workloads.push_back(&workload);
  }
  if (workloads.empty() || upgrade.sides().is_install()) return findings;
  for (const Workload& job : upgrade.hook_workloads()) {
    const Object* earlier = upgrade.sides().old_side.find(upgrade.sides().former_id(job.id()));
    const std::optional<Workload> former =
        earlier != nullptr ? as_workload(*earlier, upgrade.setting().extensions) : std::nullopt;
    for (const Need& need : needs) {
      const Node value = common_value(workloads, need.field);
      if (!value.exists() || !lacks(upgrade.after(), job, need.field) ||
          (former && lacks(upgrade.before(), *former, need.field)) ||
          !is_users_own(upgrade, value) ||
          (need.field == "imagePullSecrets" ? registry_of(job) != registry_of(*workloads.front())
                                            : !known_nodes(upgrade.after()).empty()))
        continue;
      findings.push_back({.subject = job.id(),
                          .at = job.spec(),
                          .message = tell("Hook {} has no {}, unlike every workload of the release",
                                          job.id(), as_name(need.field)),
                          .impact = need.impact});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "hook/lacks-pod-settings",
                       .severity = Severity::warning,
                       .summary =
                           "A hook's pod newly lacks the pull secrets, tolerations or node "
                           "selector that all workloads of the release have.",
                       .fix = "Set them for the hook too; it often has values keys of its own.",
                       .many = "{} hooks lack what the release's pods need",
                       .check = check};

}  // namespace risk::rules::hook::lacks_pod_settings
