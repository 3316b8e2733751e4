#include <algorithm>
#include <string>
#include <vector>

#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/pods/pod_resources.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::behavior::field_changed {
namespace {

bool differs(const Node& /*before*/, const Node& /*after*/) { return true; }
bool is_halved(const Node& before, const Node& after) {
  return 2 * amount_of(after).value_or(0) <= amount_of(before).value_or(0);
}
bool is_quadrupled(const Node& before, const Node& after) {
  return amount_of(after).value_or(0) >= 4 * amount_of(before).value_or(0);
}
bool loses_a_minute(const Node& before, const Node& after) {
  return is_halved(before, after) && before.integer_or(0) - after.integer_or(0) >= 60;
}
bool turns_on(const Node& /*before*/, const Node& after) { return after.boolean_or(false); }
bool fails_closed(const Node& /*before*/, const Node& after) { return after.text() == "Fail"; }

/// A field whose new value is valid, and changes what the object does.
struct Field {
  std::string_view kind;  ///< A glob; empty for a path into the spec of any workload's pods.
  std::string_view path;
  bool (*matters)(const Node& before, const Node& after);
  Wording impact;
  Severity severity = Severity::warning;
};

constexpr Field fields[] = {
    {"", "terminationGracePeriodSeconds", loses_a_minute,
     "Pods that need longer to finish their work are killed"},
    {"", "volumes[].hostPath.path", differs,
     "Its pods see another folder of the node, without what the old one holds"},
    {"", "volumes[].emptyDir.sizeLimit", is_halved, "A pod that writes more is evicted"},
    {"", "containers[].resources.limits.ephemeral-storage", is_halved,
     "A pod that writes more is evicted"},
    {"", "containers[].resources.limits.cpu", is_halved,
     "It is throttled sooner, which may make it miss its probes", Severity::note},
    {"", "containers[].resources.requests.*", is_quadrupled,
     "Its new pods stay Pending if no node has that much room", Severity::note},
    {"", "containers[].livenessProbe.timeoutSeconds", is_halved,
     "A pod that answers more slowly is restarted", Severity::note},
    {"HorizontalPodAutoscaler", "spec.maxReplicas", is_halved,
     "Under load, its workload gets fewer pods than now"},
    {"HorizontalPodAutoscaler", "spec.minReplicas", is_halved,
     "Its workload may shrink to fewer pods than now", Severity::note},
    {"CronJob", "spec.suspend", turns_on, "Its jobs no longer run"},
    {"CronJob", "spec.schedule", differs, "Its jobs run at other times", Severity::note},
    {"Ingress", "spec.tls[].secretName", differs,
     "Until that Secret holds a certificate for its hosts, clients get the controller's default "
     "one"},
    {"*WebhookConfiguration", "webhooks[].failurePolicy", fails_closed,
     "While its server is down, the API refuses every request that it matches"},
};

/// The items of a list are paired by name, and else by position.
void compare(const Upgrade& upgrade, const Id& id, const Node& before, const Node& after,
             const Field& field, Findings& findings) {
  const std::vector<Node> earlier = select(before, field.path);
  const std::vector<Node> later = select(after, field.path);
  if (earlier == later) return;
  for (const Node& now : later) {
    const std::string path = path_to(after, now).value_or("");
    const Node was = lookup(before, path);
    const bool only_moves = contains(field.path, "[]") && !contains(path, "[name=") &&
                            std::ranges::count(later, was) > 0;
    if (!was.is_scalar() || was == now || only_moves || !field.matters(was, now) ||
        (now.is_string() && values_mention(upgrade, now.text()) == true))
      continue;
    findings.push_back({.subject = id,
                        .at = now,
                        .key = std::string(field.path),
                        .severity = field.severity,
                        .message = tell("{} changes {} from {} to {}", id, as_name(path), was, now),
                        .impact = field.impact});
    return;
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (!brings_new_chart(upgrade)) return findings;
  for (const WorkloadChange& change : upgrade.workloads()) {
    if (change.before.spec() == change.after.spec()) continue;
    for (const Field& field : fields) {
      if (field.kind.empty())
        compare(upgrade, change.after.id(), change.before.spec(), change.after.spec(), field,
                findings);
    }
  }
  for (const Change& change : upgrade.changes()) {
    for (const Field& field : fields) {
      if (glob_match(field.kind, change.after.id.kind))
        compare(upgrade, change.after.id, change.before.effective, change.after.effective, field,
                findings);
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "behavior/field-changed",
                       .severity = Severity::warning,
                       .summary =
                           "A new chart changes a field that others rely on, such as a grace "
                           "period, an autoscaler's maximum, a host path or a failure policy.",
                       .fix = "If you did not ask for it, set the old value in the values.",
                       .many = "{} objects change fields that others rely on",
                       .check = check};

}  // namespace risk::rules::behavior::field_changed
