#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/check/schema_harm.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/custom/custom_resources.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::invalid_custom_resource {
namespace {

/// Kinds that the upgrade creates or changes with no CRD to check them against.
Strings kinds_without_schema(const Upgrade& upgrade) {
  std::set<std::string> kinds;
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    const Object& object = step.object;
    if (!step.sends() || !is_custom(object.id) || crd_in_force(upgrade, object.id, step.moment))
      continue;
    const Object* previous = upgrade.sides().old_side.find(object.id);
    const bool same =
        previous && previous->declared.without("metadata") == object.declared.without("metadata");
    if (!same && served(upgrade.before(), object, nullptr) != Presence::absent)
      kinds.insert(object.id.kind);
  }
  return {kinds.begin(), kinds.end()};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const CustomResources& resources = upgrade.derived<CustomResources>();
  for (const CustomVerdict& verdict : resources.verdicts) {
    if (verdict.invalid.empty()) continue;
    const Id& id = verdict.resource.id;
    findings.push_back({.subject = id,
                        .at = verdict.invalid.front().at,
                        .proven = !verdict.crd_in_doubt,
                        .message = tell("{} does not fit its CRD: {}", id,
                                        as_foreign(crd_schema::describe(verdict.invalid))),
                        .impact = refusal_of(verdict),
                        .related = {verdict.crd.id},
                        .cause = id});
  }
  if (const Strings kinds = kinds_without_schema(upgrade); !kinds.empty()) {
    findings.push_back(
        unchecked(tell("No CRD is at hand to validate {}.", listed_names(kinds, 4))));
  }
  for (const auto& [cause, kinds] : resources.unknown_rules) {
    findings.push_back(unchecked(tell("Some CEL rules of {} are not evaluated, as they involve {}.",
                                      listed_names(kinds, 4), as_name(cause))));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/invalid-custom-resource",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "A custom resource does not fit the schema of its CRD, or breaks one of its CEL rules.",
    .fix =
        "Correct the field. If the chart needs a newer CRD than the cluster has, apply that "
        "first.",
    .many = "{} custom resources do not fit their CRDs",
    .check = check};
}  // namespace risk::rules::apply::invalid_custom_resource
