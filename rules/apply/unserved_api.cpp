
#include "analyzer/check/rule.h"
#include "analyzer/check/served_apis.h"
#include "analyzer/model/apply/submissions.h"

namespace risk::rules::apply::unserved_api {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  for (const auto& [object, previous] : submissions(upgrade)) {
    const std::optional<Unserved> unserved = why_unserved(object, setting);
    if (!unserved) continue;
    // That the release has it already shows that this cluster serves it, unless we know better.
    const bool standing = previous != nullptr && previous->api_version == object.api_version;
    if (standing && !unserved->certain && !unserved->removed) continue;
    findings.push_back(
        {.subject = object.id,
         .at = object.declared["apiVersion"],
         .proven = unserved->certain,
         .message = tell("{} uses {}, in which this kind {}", object.id,
                         as_name(object.api_version), unserved->reason),
         .impact = unserved->certain
                       ? tell("{} finds no such API in the cluster, and refuses the manifest",
                              upgrade.engine())
                       : tell("{} refuses the manifest if the cluster does not serve the API",
                              upgrade.engine()),
         .fix = unserved->advice});
    if (setting.target.purpose != Purpose::scan) continue;
    findings.back().impact =
        object.lifecycle == Lifecycle::managed
            ? Text("Helm then cannot read the stored manifest, so no upgrade or rollback works")
            : Text("The operation that runs this hook then fails");
    findings.back().fix = "Upgrade the release before the cluster. " + unserved->advice;
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/unserved-api",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary = "An object uses a built-in API that the cluster's version does not serve.",
    .fix = "Move the object to an API version that the cluster serves.",
    .many = "{} objects use APIs that the cluster does not serve",
    .stops_before_writing = always,
    .is_scanned = true,
    .check = check};
}  // namespace risk::rules::apply::unserved_api
