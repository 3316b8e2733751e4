#include "analyzer/check/rule.h"
#include "analyzer/model/pods/running.h"

namespace risk::rules::health::object_missing {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Object& object : upgrade.sides().old_side.objects) {
    const bool ends_itself = object.declared["spec"]["ttlSecondsAfterFinished"].exists();
    if (object.lifecycle != Lifecycle::managed || ends_itself) continue;
    const Object* live = upgrade.before().find(object.id);
    if (live != nullptr && !is_terminating(*live)) continue;
    findings.push_back(
        {.subject = object.id,
         .message = tell("{} is in the manifest, but {}", object.id,
                         live == nullptr ? Text("not in the cluster") : Text("is being deleted")),
         .impact = "Whatever needs it fails, now or at its next start"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "health/object-missing",
                       .severity = Severity::error,
                       .evidence = Evidence::status,
                       .summary = "An object of the manifest is gone, or is being deleted.",
                       .fix = "Upgrade again once it is gone: Helm creates what is missing.",
                       .many = "{} objects of the manifest are missing",
                       .check = check};

}  // namespace risk::rules::health::object_missing
