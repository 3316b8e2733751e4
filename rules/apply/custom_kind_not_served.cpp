#include <map>
#include <optional>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::custom_kind_not_served {
namespace {

/// Helm reads both manifests once `crds/` is dealt with, and each hook just before it runs.
std::size_t moment_of_reading(const Timeline& timeline) {
  std::size_t moment = 0;
  while (moment < timeline.steps().size() &&
         timeline.steps()[moment].object.lifecycle == Lifecycle::crds)
    ++moment;
  return moment;
}

/// The new chart's CRDs, also those under `crds/` that stay out of the world after.
std::map<std::string, const Object*> shipped_types(const Side& side) {
  std::map<std::string, const Object*> types;
  for (const Object& object : side.objects) {
    if (!is_crd(object.id)) continue;
    const Crd crd{object.effective};
    for (const std::string& version : crd.served_versions())
      types.emplace(say("{}/{}/{}", crd.group(), version, crd.kind()), &object);
  }
  return types;
}

/// With no snapshot: whether a kind that the chart brings was served before.
Presence served_before_shipping(const Upgrade& upgrade, const Object& resource,
                                const Object& shipped) {
  const Object* previous = upgrade.sides().old_side.find(resource.id);
  if (previous && previous->api_version == resource.api_version) return Presence::present;
  if (shipped.lifecycle == Lifecycle::crds)
    return ships_crds(upgrade.sides().old_side) ? Presence::absent : Presence::unknown;
  return Presence::absent;
}

std::optional<Finding> check_new(const Upgrade& upgrade, const Object& resource, std::size_t moment,
                                 const Object* shipped) {
  const Object* crd = crd_in_force(upgrade, resource.id, moment);
  Presence presence = served(upgrade.before(), resource, crd);
  bool proven = !crd || !may_be_updated_by_hand(upgrade, *crd);
  if (presence == Presence::unknown && shipped &&
      !upgrade.setting().snapshot.covers(resource.id.group, resource.id.kind, resource.id.ns)) {
    presence = served_before_shipping(upgrade, resource, *shipped);
    proven = shipped->lifecycle != Lifecycle::crds && !upgrade.setting().target.takes_ownership;
  }
  if (presence != Presence::absent) return std::nullopt;
  Text reason = "the cluster does not serve";
  if (shipped)
    reason = shipped->lifecycle == Lifecycle::crds
                 ? Text("comes from crds/, a folder that upgrades skip")
                 : "only arrives with the same upgrade";
  Finding finding{.subject = resource.id,
                  .at = resource.declared["apiVersion"],
                  .proven = proven && !upgrade.setting().target.expects_crds,
                  .message = tell("{} needs {} in {}, which {}", resource.id,
                                  as_name(resource.id.kind), as_name(resource.api_version), reason),
                  .impact = tell("{} finds no such kind and stops", upgrade.engine())};
  if (const Object* definition = shipped ? shipped : crd) finding.related = {definition->id};
  return finding;
}

void check_stored(const Upgrade& upgrade, std::size_t moment, const std::set<Id>& reported,
                  Findings& findings) {
  for (const Object& stored : upgrade.sides().old_side.objects) {
    if (stored.lifecycle != Lifecycle::managed || !is_custom(stored.id) ||
        reported.contains(stored.id))
      continue;
    const Object* crd = crd_in_force(upgrade, stored.id, moment);
    if (served(upgrade.before(), stored, crd) != Presence::absent) continue;
    findings.push_back(
        {.subject = stored.id,
         .at = stored.declared["apiVersion"],
         .proven = !crd || !may_be_updated_by_hand(upgrade, *crd),
         .message = tell("The deployed release has {} in {}, which the cluster no longer serves",
                         stored.id, as_name(stored.api_version)),
         .impact =
             "Helm cannot read the deployed release and stops, even if the new manifest is right",
         .fix = "Serve that version again for one upgrade, or rewrite the stored release with the "
                "mapkubeapis plugin."});
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Timeline& timeline = upgrade.derived<Timeline>();
  const std::size_t reading = moment_of_reading(timeline);
  const bool is_helm = upgrade.engine().stores_release();
  const auto shipped = shipped_types(upgrade.sides().new_side);
  std::set<Id> reported;
  for (const Step& step : timeline.steps()) {
    const Object& resource = step.object;
    if (step.action == Step::Action::remove || !is_custom(resource.id) ||
        reported.contains(resource.id))
      continue;
    const auto type = shipped.find(say("{}/{}", resource.api_version, resource.id.kind));
    auto finding = check_new(upgrade, resource, step.write && is_helm ? reading : step.moment,
                             type == shipped.end() ? nullptr : type->second);
    if (!finding) continue;
    reported.insert(resource.id);
    findings.push_back(std::move(*finding));
  }
  if (is_helm) check_stored(upgrade, reading, reported, findings);
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/custom-kind-not-served",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "A custom resource has a kind or a version that the cluster does not serve when Helm "
        "reads the manifest.",
    .fix =
        "Install or update the CRD first. Helm looks up every kind before it applies "
        "anything, so a CRD and its first resource take two upgrades.",
    .many = "{} custom resources have a kind or version that is not served",
    .stops_before_writing = always,
    .check = check};
}  // namespace risk::rules::apply::custom_kind_not_served
