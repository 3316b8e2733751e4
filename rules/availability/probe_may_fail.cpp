#include <algorithm>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/check/unasked.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/pods/environment.h"

namespace risk::rules::availability::probe_may_fail {
namespace {

struct Doubt {
  Severity severity;
  Node at;
  Text what;
  Text impact;
};

constexpr Wording never_ready =
    "If the program does not answer that, its new pods never become ready or are restarted again "
    "and again";

/// The seconds that a container has to start before it is killed; nothing if it never is.
std::optional<std::int64_t> time_to_start(const Node& container) {
  const Node& probe =
      container[container["startupProbe"].exists() ? "startupProbe" : "livenessProbe"];
  if (!probe.exists()) return std::nullopt;
  const auto field = [&](std::string_view name, std::int64_t fallback) {
    return std::clamp<std::int64_t>(probe[name].integer_or(fallback), 0, 1'000'000);
  };
  return field("initialDelaySeconds", 0) +
         field("periodSeconds", 10) * field("failureThreshold", 3);
}

std::optional<Doubt> shorter_start(const StartedContainer& started) {
  const std::optional<std::int64_t> before = time_to_start(started.former);
  const std::optional<std::int64_t> after = time_to_start(started.container);
  // The loss of a startup probe has a rule of its own.
  if (!before || !after || *after * 2 > *before || *before - *after < 60 ||
      (started.former["startupProbe"].exists() && !started.container["startupProbe"].exists()))
    return std::nullopt;
  return Doubt{Severity::warning,
               started.container[started.container["startupProbe"].exists() ? "startupProbe"
                                                                            : "livenessProbe"],
               tell("has {} seconds to start, in place of {}", *after, *before),
               "A pod that needs longer, as for a migration or a replay of its log, is killed "
               "again and again"};
}

/// Whether anything but a probe speaks of the port.
bool is_mentioned(const World& world, const Workload& workload, const Node& port) {
  if (declared_port(workload, port).exists()) return true;
  for (const Node& container : workload.containers()) {
    const auto has_it = [&](std::string_view text) { return has_word(text, port.text()); };
    if (std::ranges::any_of(parameters_of(world, workload, container), has_it, &Parameter::value) ||
        std::ranges::any_of(mounted_texts(world, workload, container), has_it))
      return true;
  }
  return false;
}

/// A probe that asks something else of a program which stays as it is.
std::optional<Doubt> other_question(const Upgrade& upgrade, const StartedContainer& started,
                                    std::string_view field, bool is_told_the_same) {
  const Node& before = started.former[field]["httpGet"];
  const Node& probe = started.container[field];
  const Node& after = probe["httpGet"];
  const Node& port = (after.exists() ? after : probe["tcpSocket"])["port"];
  // A new image may open a port of its own accord.
  if (!started.same_image()) return std::nullopt;
  if (port.is_integer() && started.container["ports"].size() > 0 &&
      !has_word(to_text(started.former), port.text()) &&
      !is_mentioned(upgrade.after(), started.workload, port)) {
    return Doubt{Severity::warning, port,
                 tell("has a {} on port {}, which it neither declares nor is told to open",
                      as_name(field), as_name(port)),
                 never_ready};
  }
  if (!before.exists() || !after.exists() || !is_told_the_same) return std::nullopt;
  const bool same_port =
      before["port"] == port || declared_port(started.former, before["port"])["containerPort"] ==
                                    declared_port(started.container, port)["containerPort"];
  if (same_port && before["scheme"] != after["scheme"]) {
    return Doubt{Severity::warning, after,
                 tell("has its {} switched to {}, while its image and settings stay",
                      as_name(field), as_name(after["scheme"])),
                 never_ready};
  }
  if (before["path"] == after["path"]) return std::nullopt;
  return Doubt{Severity::note, after["path"],
               tell("has its {} moved to {}, while its image and settings stay", as_name(field),
                    after["path"]),
               never_ready};
}

bool has_same_settings(const Upgrade& upgrade, const StartedContainer& started) {
  const auto settings = [](const World& world, const Workload& workload, const Node& container) {
    Strings texts;
    for (const Parameter& parameter : parameters_of(world, workload, container))
      texts.push_back(parameter.name + parameter.value);
    for (const std::string_view text : mounted_texts(world, workload, container))
      texts.emplace_back(text);
    return texts;
  };
  return settings(upgrade.before(), *started.former_workload, started.former) ==
         settings(upgrade.after(), started.workload, started.container);
}

const Node& call_of(const Node& container, std::string_view field) {
  const Node& probe = container[field];
  return probe[probe["httpGet"].exists() ? "httpGet" : "tcpSocket"];
}

/// The old probe shows where the program listens, and nothing tells it to move.
std::optional<Doubt> moved_port(const Upgrade& upgrade, const StartedContainer& started,
                                std::string_view field) {
  const auto number_in = [field](const Node& container) {
    return declared_port(container, call_of(container, field)["port"])["containerPort"];
  };
  const Node before = number_in(started.former);
  const Node after = number_in(started.container);
  if (!before.exists() || !after.exists() || declared_port(started.container, before).exists() ||
      declared_port(started.former, after).exists() || !started.same_image() ||
      !has_same_settings(upgrade, started))
    return std::nullopt;
  return Doubt{Severity::warning, after,
               tell("has its port and {} moved from {} to {}, while its image and settings stay",
                    as_name(field), as_name(before), as_name(after)),
               never_ready};
}

std::optional<Doubt> asks_the_node(const StartedContainer& started, std::string_view field) {
  const Node& host = call_of(started.container, field)["host"];
  if (!is_one_of(host.text(), {"localhost", "127.0.0.1", "::1"}) ||
      started.workload.is_on_host_network() ||
      (host == call_of(started.former, field)["host"] &&
       !started.former_workload->is_on_host_network()))
    return std::nullopt;
  return Doubt{
      Severity::warning, host,
      tell("has a {} on {}, but is not on the host's network", as_name(field), as_name(host)),
      "The kubelet asks the node in place of the pod, so the probe fails"};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& started : upgrade.derived<StartedContainers>().all) {
    if (!started.is_reconfigured || !started.former.exists()) continue;
    std::optional<Doubt> doubt = shorter_start(started);
    for (const std::string_view field : {"readinessProbe", "startupProbe", "livenessProbe"}) {
      if (!doubt) doubt = asks_the_node(started, field);
      if (!doubt) doubt = moved_port(upgrade, started, field);
      if (!doubt && started.former[field] != started.container[field])
        doubt = other_question(upgrade, started, field, has_same_settings(upgrade, started));
    }
    if (!doubt) continue;
    findings.push_back({.subject = started.id(),
                        .at = doubt->at,
                        .key = started.name(),
                        .severity = std::min(doubt->severity, warning_if_unasked(upgrade)),
                        .message = tell("{} {}", label_of(started), doubt->what),
                        .impact = doubt->impact});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "availability/probe-may-fail",
    .severity = Severity::warning,
    .summary =
        "A probe asks for a host, a port or a scheme that nothing else speaks of, or leaves a "
        "container much less time to start.",
    .fix =
        "Try the new probe against a running pod, and set the old one in the values if it fails.",
    .many = "{} workloads get probes that may fail",
    .check = check};

}  // namespace risk::rules::availability::probe_may_fail
