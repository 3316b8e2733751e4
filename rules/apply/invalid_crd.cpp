#include "analyzer/check/rule.h"
#include "analyzer/kube/schema/crd/definition_faults.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::invalid_crd {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Timeline& timeline = upgrade.derived<Timeline>();
  for (const Step& step : timeline.steps()) {
    const Object& object = step.object;
    if (!is_crd(object.id) || !step.sends()) continue;
    const Object* current = timeline.find(object.id, step.moment);
    const Crd accepted{current ? current->effective : Node()};
    if (accepted.root == object.effective) continue;
    const crd_schema::Faults faults =
        definition_faults({object.effective}, accepted, upgrade.setting().version);
    if (faults.empty()) continue;
    findings.push_back(
        {.subject = object.id,
         .at = faults.front().at,
         .message = tell("{} is invalid: {}", object.id, as_foreign(crd_schema::describe(faults))),
         .impact = "The API server refuses it, and the upgrade fails",
         .cause = object.id});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/invalid-crd",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary =
        "The API server refuses a CRD: its names, versions, conversion, a schema that is "
        "not structural, or a CEL rule that does not compile or may cost too much.",
    .fix =
        "Correct the CRD. Every field needs a type, every default must fit its schema, rules "
        "may name only declared fields, and exactly one version is stored.",
    .many = "{} CRDs are invalid",
    .check = check};
}  // namespace risk::rules::apply::invalid_crd
