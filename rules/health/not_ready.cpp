#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/model/pods/running.h"

namespace risk::rules::health::not_ready {
namespace {

Text trouble_of(const Object& pod) {
  const Node& status = pod.live["status"];
  for (const std::string_view list : {"initContainerStatuses", "containerStatuses"}) {
    for (const Node& container : status[list].items()) {
      const Node& reason = container["state"]["waiting"]["reason"];
      if (!reason.exists()) continue;
      return tell("Container {} of pod {} is in {}", as_name(container["name"]),
                  as_name(pod.id.name), as_name(reason));
    }
  }
  const Node& scheduled = condition_of(pod, "PodScheduled");
  if (scheduled["status"].text() == "False") {
    return tell("Pod {} fits no node: {}", as_name(pod.id.name),
                as_foreign(scheduled["message"].text()));
  }
  return tell("Pod {} is {}, and not ready", as_name(pod.id.name),
              as_name(status["phase"].text_or("Pending")));
}

Text why_short(const World& world, const Workload& workload, std::int64_t wanted) {
  for (const Object* pod : world.derived<RunningPods>().of(workload.id())) {
    if (!is_ready(*pod)) return trouble_of(*pod);
  }
  if (const Node& failure = condition_of(workload.object, "ReplicaFailure"); failure.exists())
    return tell("Its pods cannot be created: {}", as_foreign(failure["message"].text()));
  if (const std::int64_t live = workload.replicas().value_or(wanted); live < wanted)
    return tell("It is scaled to {}, below what the manifest says", live);
  return "Its controller has not created the others";
}

std::optional<Finding> of_pods(const World& world, const Workload& workload) {
  const std::optional<std::int64_t> wanted = wanted_pods(world, workload);
  if (!wanted) return std::nullopt;
  const Node& live = workload.object.live;
  const Node& status = live["status"];
  if (workload.id().kind != "Pod" &&
      status["observedGeneration"].integer_or(0) < live["metadata"]["generation"].integer_or(0)) {
    return Finding{.subject = workload.id(),
                   .message = tell("{} has not started its rollout", workload.id()),
                   .impact = "Its controller has not yet seen the latest change"};
  }
  const std::int64_t ready = status["readyReplicas"].integer_or(status["numberReady"].integer_or(
      workload.id().kind == "Pod" && is_ready(workload.object) ? 1 : 0));
  // The old pods of a stuck rollout make up the number, while the new ones never become ready.
  const auto pods = world.derived<RunningPods>().of(workload.id());
  const std::int64_t total = std::max<std::int64_t>(*wanted, std::ssize(pods));
  const bool has_unready =
      std::ranges::any_of(pods, [](const Object* pod) { return !is_ready(*pod); });
  if (ready >= *wanted && !has_unready) return std::nullopt;
  const std::int64_t shown =
      has_unready ? std::ranges::count_if(pods, [](const Object* pod) { return is_ready(*pod); })
                  : ready;
  return Finding{.subject = workload.id(),
                 .message = tell("{} has {} of {} ready", workload.id(), shown,
                                 counted(static_cast<std::size_t>(total), "pod")),
                 .impact = why_short(world, workload, *wanted)};
}

std::optional<Finding> of_conditions(const Object& object) {
  if (object.id.is("batch", "Job")) {
    const Node& failed = condition_of(object, "Failed");
    if (failed["status"].text() != "True") return std::nullopt;
    return Finding{.subject = object.id,
                   .message = tell("{} has failed", object.id),
                   .impact = as_foreign(failed["message"].text_or("Its work is not done"))};
  }
  for (const Wording type : {Wording("Ready"), Wording("Available")}) {
    const Node& condition = condition_of(object, type.text);
    if (condition["status"].text() != "False") continue;
    // What such a condition means is up to the kind's own controller.
    return Finding{.subject = object.id,
                   .proven = false,
                   .message = tell("{} reports that it is not {}", object.id, Text(type)),
                   .impact = as_foreign(condition["message"].text_or("It gives no reason"))};
  }
  return std::nullopt;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const World& world = upgrade.before();
  for (const Object& object : world.objects()) {
    if (object.lifecycle != Lifecycle::managed || !object.live.exists()) continue;
    const Workload* workload = world.workload(object.id);
    const bool has_count = workload != nullptr && wanted_pods(world, *workload);
    if (auto finding = has_count ? of_pods(world, *workload) : of_conditions(object))
      findings.push_back(*std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "health/not-ready",
    .severity = Severity::error,
    .evidence = Evidence::status,
    .summary =
        "A workload has fewer ready pods than it should, a Job has failed, or another object "
        "reports that it is not ready.",
    .fix = "Give a rollout time with --wait. If it stays so, see `kubectl describe` and the logs.",
    .many = "{} objects are not ready",
    .check = check};

}  // namespace risk::rules::health::not_ready
