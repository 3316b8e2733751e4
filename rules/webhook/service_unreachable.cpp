#include "analyzer/check/rule.h"
#include "analyzer/model/custom/callbacks.h"

namespace risk::rules::webhook::service_unreachable {
namespace {

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Callback& callback : callbacks_in(upgrade.after())) {
    if (callback.kind == Callback::Kind::conversion) continue;
    const std::optional<DeadEnd> end = new_dead_end(upgrade, callback);
    if (!end) continue;
    Severity severity = end->proven ? Severity::error : Severity::note;
    if (end->proven && !callback.fails_closed()) {
      severity = former_callback(upgrade, callback) ? Severity::warning : Severity::note;
    }
    Finding finding{.subject = callback.owner->id,
                    .at = callback.client["service"],
                    .key = end->reason,
                    .severity = severity,
                    .message = say("{} calls {}", callback.owner->id, end->reason),
                    .impact = end->proven
                                  ? callback.failure()
                                  : say("It must exist first. Otherwise: {}", callback.failure()),
                    .related = end->related,
                    .cause = callback.service()};
    const bool repeats = !findings.empty() && findings.back().message == finding.message;
    if (repeats && findings.back().severity >= severity) continue;
    if (repeats) findings.pop_back();
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "webhook/service-unreachable",
    .severity = Severity::error,
    .summary = "A webhook or an APIService calls a Service or a port that will not be there.",
    .fix =
        "Name a Service and one of its `port` values; the default is 443. To move a port, let"
        " the Service offer both for one release.",
    .check = check};
}  // namespace risk::rules::webhook::service_unreachable
