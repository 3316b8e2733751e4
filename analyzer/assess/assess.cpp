#include "analyzer/assess/assess.h"

#include <algorithm>

#include "analyzer/assess/locate.h"
#include "analyzer/assess/methods.h"
#include "analyzer/assess/policy.h"
#include "analyzer/assess/rejections.h"
#include "analyzer/base/parallel.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/model/revisions.h"

namespace risk {
namespace {

using FoundByRule = std::vector<std::vector<Found>>;

std::vector<Found> gathered(const Upgrade& upgrade, FoundByRule by_rule) {
  std::vector<Found> found;
  for (std::vector<Found>& some : by_rule) std::ranges::move(some, std::back_inserter(found));
  explain_rejections(upgrade, found);
  return found;
}

std::vector<Found> judge_one(const Upgrade& upgrade, std::span<const Rule* const> rules) {
  FoundByRule by_rule(rules.size());
  parallel_for(rules.size(), [&](std::size_t i) { by_rule[i] = run_rule(upgrade, *rules[i]); });
  return gathered(upgrade, std::move(by_rule));
}

/// If both methods lead to the same state, only the rules that read the method run again.
std::vector<Found> judge_both(const Upgrade& client, const Setting& server_side,
                              std::span<const Rule* const> rules) {
  std::optional<Upgrade> server;
  FoundByRule of_client(rules.size());
  FoundByRule of_server(rules.size());
  bool is_same = false;
  const auto runs_again = [&](std::size_t i) {
    return !is_same || rules[i]->evidence == Evidence::apply_method;
  };
  const auto judge = [&](std::size_t task) {
    if (task > 0) {
      of_client[task - 1] = run_rule(client, *rules[task - 1]);
      return;
    }
    is_same = same_outcome(client, server.emplace(client.inputs(), client.sides(), server_side));
    for (std::size_t i = 0; i < rules.size(); ++i) {
      if (runs_again(i)) of_server[i] = run_rule(*server, *rules[i]);
    }
  };
  parallel_for(rules.size() + 1, judge);
  for (std::size_t i = 0; i < rules.size(); ++i) {
    if (!runs_again(i)) of_server[i] = of_client[i];
  }
  return combine_methods(client, gathered(client, std::move(of_client)),
                         gathered(*server, std::move(of_server)));
}

KubeVersion target_version(const Inputs& inputs) {
  return inputs.target.kube_version.value_or(
      inputs.live.kube_version.value_or(newest_known_version()));
}

Setting setting_of(const Inputs& inputs, const Config& config, ApplyMethod method) {
  const bool version_known = inputs.target.kube_version || inputs.live.kube_version;
  if (method == ApplyMethod::client && inputs.target.forces_replace) method = ApplyMethod::replace;
  return {inputs.target,          inputs.live,   config.extensions,
          target_version(inputs), version_known, method};
}

void drop_superseded(std::vector<Found>& found) {
  std::set<Id> explained;
  for (const Found& one : found) {
    if (one.is_rejection() && one.finding.superseded_by.empty())
      explained.insert(one.finding.subject);
  }
  std::erase_if(found, [&](const Found& one) {
    return std::ranges::any_of(one.finding.superseded_by,
                               [&](const Id& id) { return explained.contains(id); });
  });
}

void drop_without_failure(const Setting& setting, std::vector<Found>& found) {
  bool fails = false;
  bool starts = true;
  for (const Found& one : found) {
    if (!one.is_rejection()) continue;
    const auto stops = one.rule->stops_before_writing;
    fails = true;
    starts = starts && (stops == nullptr || !stops(one.finding, setting));
  }
  if (!fails || !starts)
    std::erase_if(found, [](const Found& one) { return one.rule->follows_failure; });
}

}  // namespace

Assessment::Assessment(const Inputs& inputs, std::span<const Rule* const> rules,
                       const Config& config)
    : Assessment(inputs, pair_sides(inputs, target_version(inputs)), rules, config) {}

Assessment::Assessment(const Inputs& inputs, Sides sides, std::span<const Rule* const> rules,
                       const Config& config)
    : rules_(rules),
      sides_(std::move(sides)),
      upgrade_(inputs, sides_,
               setting_of(inputs, config,
                          known_method(inputs.target, sides_).value_or(ApplyMethod::client))) {
  if (known_method(inputs.target, sides_)) {
    found = judge_one(upgrade_, rules);
  } else {
    found = judge_both(upgrade_, setting_of(inputs, config, ApplyMethod::server), rules);
  }
  drop_without_failure(upgrade_.setting(), found);
  for (Found& one : found) {
    if (!one.finding.unchecked) locate(upgrade_, one);
  }
  notices = concat({describe_half_applied(upgrade_), apply_policy(config, upgrade_, rules, found)});
  drop_superseded(found);
  if (std::ranges::any_of(upgrade_.deleted(), [&](const Object* object) {
        return upgrade_.awaits_prune(object->id);
      })) {
    notices.push_back(say("{} deletes objects of this release only when someone prunes it.",
                          upgrade_.engine().name()));
  }
}

}  // namespace risk
