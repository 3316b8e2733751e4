#include <algorithm>
#include <map>

#include "analyzer/check/reference_harm.h"
#include "analyzer/check/rule.h"
#include "analyzer/check/unasked.h"
#include "analyzer/model/links/creators.h"

namespace risk::rules::reference::missing_key {
namespace {

bool was_needed(const Upgrade& upgrade, const Id& former_target, const std::string& key) {
  return std::ranges::any_of(
      upgrade.before().derived<References>().to(former_target),
      [&key](const Reference* reference) { return reference->key == key && !reference->optional; });
}

struct Gap {
  Referrers referrers;
  bool removed = false;  ///< The key was there before.
};

std::map<std::pair<Id, std::string>, Gap> find_gaps(const Upgrade& upgrade) {
  std::map<std::pair<Id, std::string>, Gap> gaps;
  for (const Reference& reference : upgrade.after().derived<References>().all()) {
    if (reference.key.empty() || !is_one_of(reference.to.kind, {"Secret", "ConfigMap"})) continue;
    const Object* target = upgrade.after().find(reference.to);
    if (target == nullptr || has_key(*target, reference.key) ||
        !is_in_service(upgrade, *reference.from))
      continue;
    const Id& former_id = upgrade.sides().former_id(target->id);
    const Object* former = upgrade.before().find(former_id);
    const bool removed = former != nullptr && has_key(*former, reference.key);
    if (!removed) {
      // An empty object is filled at run time, and so is one whose key was already missed.
      if (!has_data(*target) || harm_severity(reference) == Severity::note ||
          reference.from->lifecycle != Lifecycle::managed)
        continue;
      const bool set_off =
          former != nullptr && former->live.exists() && upgrade.restarts(reference.from->id);
      if (was_needed(upgrade, former_id, reference.key) && !set_off) continue;
    }
    Gap& gap = gaps[{target->id, reference.key}];
    gap.referrers.push_back(&reference);
    gap.removed = removed;
  }
  return gaps;
}

/// A Secret or ConfigMap of the user's own was made for the keys that the old chart read.
void add_unseen_keys(const Upgrade& upgrade, Findings& findings) {
  std::map<Id, std::map<std::string, const Reference*>> wanted;
  for (const Reference& reference : upgrade.after().derived<References>().all()) {
    const Id& target = reference.to;
    if (reference.key.empty() || reference.from->lifecycle != Lifecycle::managed ||
        harm_severity(reference) == Severity::note ||
        upgrade.after().presence(target) != Presence::unknown ||
        upgrade.before().derived<References>().to(target).empty() ||
        was_needed(upgrade, target, reference.key) ||
        upgrade.derived<Creators>().will_create(target) ||
        upgrade.derived<Creators>().seems_to_write(target) ||
        values_mention(upgrade, reference.key) == true)
      continue;
    // If all of it was mounted, the key may have been read all along.
    const auto earlier = upgrade.before().derived<References>().to(target);
    if (std::ranges::none_of(earlier, [](const Reference* former) { return former->key.empty(); }))
      wanted[target].emplace(reference.key, &reference);
  }
  for (const auto& [target, keys] : wanted) {
    Strings names;
    for (const auto& [key, reference] : keys) names.push_back(key);
    const Reference& first = *keys.begin()->second;
    findings.push_back(
        {.subject = first.from->id,
         .at = first.at,
         .key = to_text(target),
         .severity = warning_if_unasked(upgrade),
         .proven = false,
         .message = tell("{} starts to read {} from {}, which is not in the release",
                         first.from->id, listed_names(names), target),
         .impact = "If it has only the keys that are read now, the new pods do not start",
         .related = {target},
         .fix = "Add the key before the upgrade, or name the old one in the values. A snapshot, "
                "given with --live, lets this be checked.",
         .cause = target});
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  add_unseen_keys(upgrade, findings);
  for (const auto& [place, gap] : find_gaps(upgrade)) {
    const auto& [target, key] = place;
    const Harm harm = harm_of(upgrade.after(), gap.referrers);
    Finding finding{
        .subject = target,
        .at = harm.worst->from->lifecycle == Lifecycle::outside ? Node() : harm.worst->at,
        .key = key,
        .severity = harm.severity,
        .message = gap.removed ? tell("{} loses key {}, but {} still {} it", target, as_name(key),
                                      harm.users, harm.verb)
                               : tell("{} has no key {}, but {} {} it", target, as_name(key),
                                      harm.users, harm.verb),
        .impact = harm.impact,
        .related = harm.sources,
        .cause = target};
    if (!gap.removed && upgrade.derived<Creators>().seems_to_write(target)) {
      finding.severity = Severity::note;
      finding.impact += ", unless the key is added at run time";
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "reference/missing-key",
    .severity = Severity::error,
    .summary = "Something reads a key that its Secret or ConfigMap will not have.",
    .fix = "Refer to the key's new name, or keep both keys for one release.",
    .check = check};

}  // namespace risk::rules::reference::missing_key
