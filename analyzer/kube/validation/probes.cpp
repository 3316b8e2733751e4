#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

constexpr Format header_name{[](std::string_view text) { return is_word(text, "-"); },
                             "letters, digits and '-'"};

void check_actions(const Field& handler) {
  handler["exec"].required({"command"});
  const Field http = handler["httpGet"];
  check_port_or_name(http.required({"port"})["port"]);
  http["scheme"].one_of({"HTTP", "HTTPS"});
  for (const Field& header : http["httpHeaders"].items()) header["name"].required().is(header_name);
  check_port_or_name(handler["tcpSocket"].required({"port"})["port"]);
}

void check_probe(const Field& probe) {
  if (!probe.exists()) return;
  probe.exactly_one_of({"exec", "httpGet", "tcpSocket", "grpc"});
  check_actions(probe);
  probe["grpc"].since(24).required({"port"})["port"].within(1, largest_port);
  for (const std::string_view key : {"initialDelaySeconds", "timeoutSeconds", "periodSeconds",
                                     "successThreshold", "failureThreshold"}) {
    probe[key].at_least(0);
  }
  const Field grace = probe["terminationGracePeriodSeconds"].since(25);
  if (probe.key() == "readinessProbe") {
    grace.forbidden("on a readiness probe");
    return;
  }
  grace.at_least(1);
  const Field successes = probe["successThreshold"];
  successes.must(successes.integer().value_or(1) <= 1, "be 1");
}

void check_hook(const Field& hook, const Field& spec) {
  if (!hook.exists()) return;
  check_actions(hook);
  if (hook.before(30)) {
    // The server drops a sleep action.
    hook.exactly_one_of({"exec", "httpGet", "tcpSocket"});
    return;
  }
  hook.exactly_one_of({"exec", "httpGet", "tcpSocket", "sleep"});
  const Field seconds = hook["sleep"]["seconds"];
  if (hook.before(33)) hook["sleep"].required({"seconds"});
  const std::int64_t grace = spec["terminationGracePeriodSeconds"].integer().value_or(30);
  seconds.at_least(hook.before(33) ? 1 : 0);
  seconds.must(seconds.integer().value_or(grace) <= grace,
               say("be at most the pod's terminationGracePeriodSeconds, {}", grace));
}

}  // namespace

void check_probes(const Field& container, const Field& spec) {
  check_probe(container["livenessProbe"]);
  check_probe(container["readinessProbe"]);
  check_probe(container["startupProbe"].since(18));
  check_hook(container["lifecycle"]["postStart"], spec);
  check_hook(container["lifecycle"]["preStop"], spec);
}

}  // namespace risk::validation
