#include <map>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/check/unasked.h"
#include "analyzer/kube/fields/arguments.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::behavior::setting_overridden {
namespace {

/// The values that each variable and long flag is given, in order.
using Values = std::map<std::string, std::vector<std::pair<std::string, Node>>>;

Values values_of(const Node& container) {
  Values values;
  for (const Node& item : container["env"].items())
    values[std::string(item["name"].text())].emplace_back(to_text(item.without("name")), item);
  for (const Argument& flag : container_arguments(container)) {
    // In a script, the same flag may go to several commands.
    if (flag.spelled.starts_with("--") && flag.program.empty())
      values[flag.spelled].emplace_back(flag.value.value_or("true"), flag.at);
  }
  return values;
}

/// A flag that takes a number or a switch is no list. Any other may well be.
bool holds_one_value(const std::string& name, const std::string& value) {
  return !name.starts_with("--") || is_one_of(value, {"true", "false"}) ||
         (parse_integer(value) && !contains(name, "port"));
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& started : upgrade.derived<StartedContainers>().all) {
    if (!started.is_reconfigured || !started.former_workload) continue;
    // The merged form may have lost one of the two.
    const auto declared = [&](const Workload& workload, const Node& container) {
      const std::optional<std::string> path = path_to(workload.object.effective, container);
      return values_of(path ? lookup(workload.object.declared, *path) : Node());
    };
    Values earlier = declared(*started.former_workload, started.former);
    for (const auto& [name, given] : declared(started.workload, started.container)) {
      const auto& former = earlier[name];
      const std::string& last = given.back().first;
      if (former.size() != 1 || given.size() < 2 || former[0].first == last ||
          given[0].first != former[0].first || !holds_one_value(name, last) ||
          contains(last, say("$({})", name)))
        continue;
      findings.push_back({.subject = started.id(),
                          .at = given.back().second,
                          .key = say("{} {}", started.name(), name),
                          .severity = warning_if_unasked(upgrade),
                          .message = tell("{} is given {} a second time, with another value",
                                          label_of(started), as_value(name)),
                          .impact = "The later one wins over the value that it has now"});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/setting-overridden",
    .severity = Severity::warning,
    .summary = "A variable or a flag stays, but a later one of the same name now overrides it.",
    .fix = "Set it through the key that the new chart has for it, and remove your own copy.",
    .many = "{} workloads have settings that a later one overrides",
    .check = check};

}  // namespace risk::rules::behavior::setting_overridden
