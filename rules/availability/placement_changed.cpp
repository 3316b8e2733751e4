#include <algorithm>
#include <array>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/pods/scheduling.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::availability::placement_changed {
namespace {

/// The node labels that a pod insists on. Nearly all nodes run Linux.
std::set<std::string> demands_of(const Workload& workload) {
  std::set<std::string> demands;
  for (const Entry& label : workload.spec()["nodeSelector"].entries())
    demands.insert(say("{}={}", label.key, label.value));
  for (const Node& expression :
       select(workload.spec(),
              "affinity.nodeAffinity.requiredDuringSchedulingIgnoredDuringExecution."
              "nodeSelectorTerms[].matchExpressions[]")) {
    if (is_one_of(expression["operator"].text(), {"In", "Exists"}) &&
        expression["values"].size() < 2)
      demands.insert(say("{}={}", expression["key"], expression["values"].item(0).text()));
  }
  std::erase_if(demands, [](const std::string& demand) { return demand.ends_with("/os=linux"); });
  return demands;
}

Strings beyond(const std::set<std::string>& first, const std::set<std::string>& second) {
  Strings rest;
  std::ranges::set_difference(first, second, std::back_inserter(rest));
  return rest;
}

bool repels_itself(const Workload& workload) {
  return std::ranges::any_of(required_terms(workload, "podAntiAffinity"), [&](const Node& term) {
    return term_matches(term, workload, workload);
  });
}

bool tolerates_everything(const Workload& workload) {
  return std::ranges::any_of(workload.spec()["tolerations"].items(), [](const Node& toleration) {
    return toleration["key"].text().empty() && toleration["operator"].text() == "Exists" &&
           toleration["effect"].text().empty();
  });
}

std::optional<Finding> judge(const Upgrade& upgrade, const WorkloadChange& change) {
  const std::set<std::string> before = demands_of(change.before);
  const std::set<std::string> after = demands_of(change.after);
  const Id& id = change.after.id();
  // With the nodes at hand, other rules tell whether the pods fit.
  const bool knows_nodes = !known_nodes(upgrade.after()).empty();
  if (const Strings gained = beyond(after, before); !gained.empty()) {
    if (knows_nodes) return std::nullopt;
    return Finding{.message = tell("{} starts to need nodes with {}", id, listed_names(gained)),
                   .impact = "Its new pods stay Pending if no node with room has that label"};
  }
  if (const Strings lost = beyond(before, after);
      !lost.empty() && change.after.spec()["affinity"]["nodeAffinity"].size() <=
                           change.before.spec()["affinity"]["nodeAffinity"].size())
    return Finding{.message = tell("{} no longer keeps to nodes with {}", id, listed_names(lost)),
                   .impact = "Its pods may land on nodes that are not meant for them"};
  if (!knows_nodes && change.after.replicas() > 1 && repels_itself(change.after) &&
      !repels_itself(change.before))
    return Finding{
        .message = tell("{} starts to keep its {} pods apart", id, *change.after.replicas()),
        .impact = "Some stay Pending unless there is a node or zone for each"};
  if (tolerates_everything(change.after) && !tolerates_everything(change.before))
    return Finding{.severity = Severity::note,
                   .message = tell("{} starts to tolerate every taint", id),
                   .impact = "Its pods also run on nodes that are reserved, or being drained"};
  return std::nullopt;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (only_values_change(upgrade)) return findings;
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (std::ranges::all_of(std::array{"nodeSelector", "affinity", "tolerations"},
                            [&](const char* field) {
                              return change.before.spec()[field] == change.after.spec()[field];
                            }))
      continue;
    std::optional<Finding> finding = judge(upgrade, change);
    if (!finding) continue;
    finding->subject = change.after.id();
    finding->at = change.after.spec();
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/placement-changed",
    .severity = Severity::warning,
    .summary = "A new chart changes which nodes the pods need, keep to or tolerate.",
    .fix =
        "Check your nodes' labels and taints, or set the old placement in the values. A snapshot, "
        "given with --live, lets this be checked.",
    .many = "{} workloads change where they may run",
    .check = check};

}  // namespace risk::rules::availability::placement_changed
