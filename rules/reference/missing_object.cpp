#include <algorithm>
#include <map>

#include "analyzer/check/reference_harm.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/api/built_in.h"
#include "analyzer/kube/id_list.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/links/creators.h"

namespace risk::rules::reference::missing_object {
namespace {

/// Any source counts, so that a renamed or added workload does not make old references look new.
bool was_needed(const Upgrade& upgrade, const Id& target) {
  return std::ranges::any_of(upgrade.before().derived<References>().to(target),
                             [](const Reference* reference) {
                               return reference->from->lifecycle == Lifecycle::managed &&
                                      harm_severity(*reference) > Severity::note;
                             });
}

bool is_unresolved(const Upgrade& upgrade, const Reference& reference) {
  const Id& target = reference.to;
  if (harm_severity(reference) == Severity::note || upgrade.after().find(target) != nullptr)
    return false;
  if (upgrade.deletes(target) || is_built_in(target) ||
      is_provided(target, upgrade.setting().extensions.knowledge))
    return false;
  if (upgrade.derived<Creators>().seems_to_create(target)) return false;
  if (!was_needed(upgrade, target)) return true;
  // Running pods do not notice that it is gone; those that replace them do.
  return blocks_pods(reference) && upgrade.restarts(reference.from->id) &&
         upgrade.after().presence(target) == Presence::absent;
}

/// Classes and a mesh's hosts are often served without an object of that name.
bool may_do_without(const Reference& reference) {
  return reference.use == Use::parent || reference.use == Use::certificate ||
         (reference.row != nullptr && reference.row->may_be_absent);
}

bool is_orphaned(const Upgrade& upgrade, const Id& id) {
  return upgrade.after().derived<References>().to(id).empty();
}

/// Whether a pod needs an object that is named like those of the release, and not by the user.
bool is_made_up(const Upgrade& upgrade, const Reference& reference) {
  const std::string& name = reference.to.name;
  if (!blocks_pods(reference) || reference.use == Use::pod_class || only_values_change(upgrade))
    return false;
  const std::optional<bool> is_given = values_mention(upgrade, name);
  if (is_given) return !*is_given && name.starts_with(upgrade.inputs().target.release);
  return reference.use == Use::account && name == reference.from->id.name;
}

/// For each object, what it referred to and the release still renders.
struct FormerTargets {
  std::map<std::pair<Id, Use>, std::vector<const Object*>> by_source;

  explicit FormerTargets(const Upgrade& upgrade) {
    const Sides& sides = upgrade.sides();
    for (const Reference& former : upgrade.before().derived<References>().all()) {
      if (const Object* rendered = sides.new_side.find(sides.later_id(former.to)))
        by_source[{former.from->id, former.use}].push_back(rendered);
    }
  }

  std::span<const Object* const> of(const Id& source, Use use) const {
    const auto found = by_source.find({source, use});
    if (found == by_source.end()) return {};
    return found->second;
  }
};

/// Why a reference that cannot be checked deserves more than a note; empty if it does not.
Text suspicion(const Upgrade& upgrade, const Reference& reference) {
  if (upgrade.sides().is_install()) return {};
  const Id& target = reference.to;
  if (reference.use == Use::claim &&
      !other_scheduler(upgrade.after(), reference.from->id).empty()) {
    return "which is not in the release";
  }
  const Id& source = upgrade.sides().former_id(reference.from->id);
  for (const Object* rendered : upgrade.derived<FormerTargets>().of(source, reference.use)) {
    const bool left_behind = rendered->id.kind == target.kind && rendered->id.name == target.name;
    if (left_behind || reference.use == Use::scale_target)
      return tell("but the release has {}", rendered->id);
    if (rendered->id.kind == target.kind && is_orphaned(upgrade, rendered->id) &&
        !only_values_change(upgrade) && values_mention(upgrade, target.name) != true)
      return tell("but the release has {}, which nothing uses now", rendered->id);
  }
  return is_made_up(upgrade, reference) ? Text("which the chart names but does not create")
                                        : Text();
}

Finding unresolved(const Harm& harm, Severity severity, bool proven, const Text& remark,
                   Text impact) {
  const Reference& worst = *harm.worst;
  Finding finding{.subject = worst.from->id,
                  .at = worst.at,
                  .key = to_text(worst.to),
                  .severity = severity,
                  .proven = proven,
                  .message = tell("{} {} {}, {}", harm.users, harm.verb, worst.to, remark),
                  .impact = std::move(impact),
                  .related = {worst.to},
                  .cause = worst.to};
  add_ids(finding.related, {harm.sources.begin() + 1, harm.sources.end()});
  return finding;
}

Finding prerequisites(const World& world, const std::vector<Id>& targets,
                      const Referrers& referrers) {
  const Harm harm = harm_of(world, referrers);
  Finding finding{.subject = harm.worst->from->id,
                  .at = harm.worst->at,
                  .severity = Severity::note,
                  .message = tell("{} must exist first: the release does not create {}",
                                  listed(targets), targets.size() == 1 ? Text("it") : "them"),
                  .impact = harm.impact + " otherwise",
                  .related = targets,
                  .fix =
                      "Create what is missing before the upgrade. A snapshot, given with --live, "
                      "lets this be checked."};
  add_ids(finding.related, {harm.sources.begin() + 1, harm.sources.end()});
  return finding;
}

Findings check(const Upgrade& upgrade) {
  std::map<Id, Referrers> by_target;
  for (const Write& write : upgrade.writes()) {
    for (const Reference& reference : upgrade.after().derived<References>().from(write.object.id)) {
      if (is_unresolved(upgrade, reference)) by_target[reference.to].push_back(&reference);
    }
  }
  Findings findings;
  std::vector<Id> unseen;
  Referrers waiting;
  for (const auto& [target, referrers] : by_target) {
    const Harm harm = harm_of(upgrade.after(), referrers);
    if (upgrade.after().presence(target) == Presence::absent) {
      findings.push_back(
          unresolved(harm, harm.worst->use == Use::pull_secret ? Severity::note : harm.severity,
                     !may_do_without(*harm.worst) && !upgrade.setting().target.follows_others,
                     "which is in neither the release nor the cluster", harm.impact));
    } else if (const Text remark = suspicion(upgrade, *harm.worst); !remark.empty()) {
      findings.push_back(
          unresolved(harm, harm.severity, false, remark, "It may be missing. " + harm.impact));
    } else {
      unseen.push_back(target);
      waiting.insert(waiting.end(), referrers.begin(), referrers.end());
    }
  }
  if (!unseen.empty()) findings.push_back(prerequisites(upgrade.after(), unseen, waiting));
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "reference/missing-object",
    .severity = Severity::error,
    .summary =
        "The release starts to need an object, such as a claim or Secret, that nothing creates.",
    .fix = "Create the object before the upgrade, add it to the chart, or correct the name.",
    .check = check};

}  // namespace risk::rules::reference::missing_object
