
#include "analyzer/check/rule.h"
#include "analyzer/model/served_apis.h"

namespace risk::rules::apply::stored_api_removed {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  if (!setting.target.stores_release) return findings;
  for (const Object& stored : upgrade.sides().old_side.objects) {
    if (stored.lifecycle != Lifecycle::managed) continue;
    const Object* next = upgrade.sides().new_side.find(stored.id);
    if (next != nullptr && next->api_version == stored.api_version) continue;  // Reported as new.
    const std::optional<Unserved> unserved = why_unserved(stored, setting);
    if (!unserved || !unserved->removed) continue;
    findings.push_back({.subject = stored.id,
                        .at = stored.declared["apiVersion"],
                        .severity = unserved->certain ? Severity::error : Severity::warning,
                        .message = say("The deployed release holds {} as {}, in which this kind {}",
                                       stored.id, stored.api_version, unserved->reason),
                        .impact = "Helm cannot read the release, and refuses any upgrade of it"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "apply/stored-api-removed",
                       .severity = Severity::error,
                       .summary =
                           "The deployed release holds an API that the cluster no longer serves, "
                           "so Helm cannot read it.",
                       .fix =
                           "Move to the new API before the cluster is upgraded. Afterwards, "
                           "rewrite the stored release with the mapkubeapis plugin.",
                       .many = "The deployed release holds {} objects of removed APIs",
                       .check = check};
}  // namespace risk::rules::apply::stored_api_removed
