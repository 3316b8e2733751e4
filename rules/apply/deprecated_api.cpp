
#include "analyzer/check/rule.h"
#include "analyzer/check/served_apis.h"
#include "analyzer/knowledge/program.h"
#include "analyzer/kube/api/apis.h"
#include "analyzer/model/custom/crds.h"
#include "analyzer/model/custom/custom_resources.h"

namespace risk::rules::apply::deprecated_api {
namespace {

/// Whether a break is about the object's API, whatever the object and the program's settings hold.
bool retires(const BreakRow& row, const Object& object) {
  if (!row.objects || row.with || row.without) return false;
  const ObjectTest& test = *row.objects;
  return test.filter.when.empty() && test.filter.unless.empty() &&
         matches_any(test.groups, object.id.group) && matches_any(test.kinds, object.id.kind) &&
         (test.versions.empty() || matches_any(test.versions, version_of(object.api_version)));
}

std::optional<Finding> check_custom(const Object& object, const World& world) {
  const Object* crd = world.derived<CrdIndex>().defining(object.id);
  if (served(world, object, crd) == Presence::absent) return std::nullopt;
  Finding finding{.subject = object.id,
                  .at = object.declared["apiVersion"],
                  .identities = {object.api_version}};
  const Knowledge& knowledge = world.setting().extensions.knowledge;
  for (const Program* program : knowledge.programs_serving(object.id.group)) {
    for (const BreakRow& row : program->breaks) {
      if (!retires(row, object)) continue;
      finding.message =
          tell("{} uses {}, which is gone from {} {} on", object.id, as_name(object.api_version),
               as_name(program->name), as_name(version_text(row.at)));
      finding.impact = "It works only on a cluster that has an older version";
      finding.fix = as_name(row.fix);
      return finding;
    }
  }
  if (crd == nullptr || !Crd{crd->effective}
                             .version(version_of(object.api_version))
                             .at["deprecated"]
                             .boolean_or(false))
    return std::nullopt;
  finding.message =
      tell("{} uses {}, which its CRD marks as deprecated", object.id, as_name(object.api_version));
  finding.impact = "Once a later CRD stops serving it, the release cannot be upgraded";
  finding.fix = "Move to a version of the API that is not deprecated.";
  return finding;
}

Findings check(const State& state) {
  Findings findings;
  const Setting& setting = state.world.setting();
  for (const Object* submitted : state.submitted) {
    const Object& object = *submitted;
    if (is_custom(object.id)) {
      if (auto finding = check_custom(object, state.world)) findings.push_back(std::move(*finding));
      continue;
    }
    const Api* api = find_api(object.api_version, object.id.kind);
    if (api == nullptr || api->deprecated == 0 || api->removed == 0) continue;
    if (setting.version.before(api->deprecated) || why_unserved(object, setting)) continue;
    findings.push_back({.subject = object.id,
                        .at = object.declared["apiVersion"],
                        .message = tell("{} uses {}, which is deprecated since Kubernetes 1.{}",
                                        object.id, as_name(object.api_version), api->deprecated),
                        .impact = tell("From Kubernetes 1.{} {} cannot upgrade this release",
                                       api->removed, state.engine()),
                        .identities = {object.api_version}});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/deprecated-api",
    .severity = Severity::note,
    .concern = Concern::rejection,
    .summary = "An object starts to use an API that Kubernetes or an operator is retiring.",
    .fix = "Move to the API's successor before the cluster is upgraded.",
    .many = "{} objects use deprecated APIs",
    .is_scanned = true,
    .check = Invariant{check}};
}  // namespace risk::rules::apply::deprecated_api
