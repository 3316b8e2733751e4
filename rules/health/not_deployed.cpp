#include "analyzer/check/rule.h"

namespace risk::rules::health::not_deployed {
namespace {

Findings check(const Upgrade& upgrade) {
  const Inputs& inputs = upgrade.inputs();
  if (inputs.status.empty() || inputs.status == "deployed") return {};
  return {{.subject = release_subject(inputs.target),
           .message = tell("The last revision of release {} is {}", as_name(inputs.target.release),
                           as_name(inputs.status)),
           .impact = "Its manifest may be applied only in part, and its hooks may not have run"}};
}

}  // namespace

extern const Rule rule{
    .id = "health/not-deployed",
    .severity = Severity::error,
    .evidence = Evidence::status,
    .summary = "The release's last revision has failed, or its operation has not ended.",
    .fix = "See why with `helm history`, then upgrade again or roll back.",
    .check = check};

}  // namespace risk::rules::health::not_deployed
