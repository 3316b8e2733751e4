#include "analyzer/check/claim_growth.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/pods/running.h"
#include "analyzer/model/pods/storage.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::health::claim_too_small {
namespace {

/// `stated` is the claim, or its template, in the manifest.
void compare(const Object& claim, const Node& stated, Findings& findings) {
  const Node& status = claim.live["status"];
  const std::optional<Quantity> wanted = claim_size(stated);
  // A claim that is not bound has no size, and shows in the pods that wait for it.
  const std::optional<Quantity> actual = parse_quantity(status["capacity"]["storage"]);
  if (!wanted || !actual || *actual >= *wanted) return;
  Finding finding{
      .subject = claim.id,
      .message = tell("{} holds {}, where the manifest asks for {}", claim.id, *actual, *wanted),
      .impact = "Its volume has not finished growing",
      .fix = "Give it time with --wait. Some volumes grow only when their pod restarts."};
  if (claim_size(claim.live) < wanted) {
    finding.impact = "The claim itself still asks for less, so its volume does not grow";
    finding.fix = {};
    finding.remedies = {growth_of({claim.id}, *wanted)};
  }
  findings.push_back(std::move(finding));
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const World& world = upgrade.before();
  for (const Object& claim : world.of_kind("", "PersistentVolumeClaim")) {
    if (claim.lifecycle == Lifecycle::managed) compare(claim, claim.declared, findings);
  }
  for (const Workload* set : live_workloads(world)) {
    for (const Node& stated : set->object.declared["spec"]["volumeClaimTemplates"].items()) {
      for (std::int64_t pod = 0; pod < set->object.live["status"]["replicas"].integer_or(0);
           ++pod) {
        const Object* claim = world.find(templated_claim(*set, stated, first_ordinal(*set) + pod));
        if (claim != nullptr) compare(*claim, stated, findings);
      }
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "health/claim-too-small",
    .severity = Severity::error,
    .evidence = Evidence::status,
    .summary = "A claim holds less than the manifest, or its StatefulSet's template, asks for.",
    .fix = "Grow the claim: a StatefulSet does not resize those that it has made.",
    .many = "{} claims hold less than the manifest asks for",
    .check = check};

}  // namespace risk::rules::health::claim_too_small
