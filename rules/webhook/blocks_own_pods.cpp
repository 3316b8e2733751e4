#include "analyzer/check/rule.h"
#include "analyzer/model/custom/admission.h"

namespace risk::rules::webhook::blocks_own_pods {
namespace {

const Workload* blocked_backend(const World& world, const Callback& webhook) {
  if (!webhook.fails_closed() || webhook.entry["matchConditions"].size() > 0) return nullptr;
  for (const Workload* backend : servers_behind(world, webhook.service())) {
    const AdmissionRequest request = pod_creation(backend->id().ns, backend->labels());
    if (intercepts(world, webhook, request) != Match::no) return backend;
  }
  return nullptr;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Callback& webhook : callbacks_in(upgrade.after())) {
    const Workload* backend = blocked_backend(upgrade.after(), webhook);
    if (!backend) continue;
    const std::optional<Callback> former = former_callback(upgrade, webhook);
    if (former && blocked_backend(upgrade.before(), *former)) continue;
    findings.push_back(
        {.subject = webhook.owner->id,
         .at = webhook.entry,
         .key = std::string(webhook.name()),
         .severity = upgrade.sides().is_install() ? Severity::note : Severity::warning,
         .message = say("{} fails closed and now matches the pods of {}, which serve it", webhook,
                        backend->id()),
         .impact = "Once none of those pods is ready, neither they nor any other matching pod can "
                   "be created",
         .related = serving_chain(upgrade.after(), webhook),
         .cause = webhook.owner->id});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "webhook/blocks-own-pods",
    .severity = Severity::warning,
    .summary = "A fail-closed webhook on pod creation matches the pods that serve it.",
    .fix =
        "Exempt the webhook's own namespace with a namespaceSelector, or its pods with an "
        "objectSelector.",
    .check = check};
}  // namespace risk::rules::webhook::blocks_own_pods
