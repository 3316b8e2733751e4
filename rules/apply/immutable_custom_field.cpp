#include "analyzer/check/rule.h"
#include "analyzer/check/schema_harm.h"
#include "analyzer/model/custom/custom_resources.h"

namespace risk::rules::apply::immutable_custom_field {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const CustomVerdict& verdict : upgrade.derived<CustomResources>().verdicts) {
    const Id& id = verdict.resource.id;
    for (const crd_schema::Fault& fault : verdict.immutable) {
      findings.push_back(
          {.subject = id,
           .at = fault.at,
           .key = fault.path,
           .proven = !verdict.crd_in_doubt,
           .message = tell("{}: {} {}", id, as_name(fault.path), as_foreign(fault.problem)),
           .impact = refusal_of(verdict),
           .related = {verdict.crd.id},
           .cause = id});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/immutable-custom-field",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "A custom resource changes in a way that a transition rule of its CRD forbids, such as "
        "`self == oldSelf`.",
    .fix =
        "Keep the old value, or give the resource a new name. Deleting it first also works, "
        "but its controller may then delete what it manages.",
    .check = check};
}  // namespace risk::rules::apply::immutable_custom_field
