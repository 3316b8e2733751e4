#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/pods/pod_resources.h"

namespace risk::rules::availability::memory_limit_tightened {
namespace {

bool is_init_step(const StartedContainer& started) {
  return started.container["restartPolicy"].text() != "Always" &&
         started.workload.spec()["initContainers"].item_with("name", started.name()).exists();
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& change : upgrade.derived<StartedContainers>().all) {
    if (!change.former_workload || !change.former.exists() || !change.is_reconfigured) continue;
    const Node& stated = change.container["resources"]["limits"]["memory"];
    const double now = amount_of(stated).value_or(0);
    const double was = container_amount(upgrade.before(), change.former_workload->id().ns,
                                        change.former, "limits", "memory")
                           .value_or(0);
    const bool is_first = was <= 0;
    if (now <= 0 || (!is_first && now >= was) || is_init_step(change)) continue;
    // A short task seldom comes near the limit that its chart gives it.
    const bool is_steep = is_first ? change.workload.keeps_running() : now <= was / 2;
    findings.push_back(
        {.subject = change.id(),
         .at = stated,
         .key = change.name(),
         .severity = is_steep ? Severity::warning : Severity::note,
         .message = is_first ? tell("{} gets its first memory limit, {}", label_of(change),
                                    as_name(stated))
                             : tell("{} has its memory limit lowered from {} to {}",
                                    label_of(change), as_name(amount_text(was)), as_name(stated)),
         .impact = "It is killed whenever it needs more"});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/memory-limit-tightened",
    .severity = Severity::warning,
    .summary =
        "A container of a workload or a hook gets its first memory limit, or a much lower one.",
    .fix =
        "Compare the limit with what the pods use (kubectl top pod), and set resources in the "
        "values.",
    .many = "{} workloads get tighter memory limits",
    .check = check};

}  // namespace risk::rules::availability::memory_limit_tightened
