#include <re2/re2.h>
#include <algorithm>
#include <map>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/model/links/listen_ports.h"
#include "analyzer/model/pods/environment.h"
#include "analyzer/yaml/path.h"

namespace risk::rules::availability::port_unusable {
namespace {

struct Fault {
  Node at;
  std::string key;
  Text what;
  Text impact;
};

std::vector<Node> running_containers(const Workload& workload) {
  std::vector<Node> containers = workload.containers();
  std::erase_if(containers, [&](const Node& container) {
    return container["restartPolicy"].text() != "Always" &&
           !workload.spec()["containers"].item_with("name", container["name"].text()).exists();
  });
  return containers;
}

/// The ports that a container declares, or is told to open on every address.
std::map<Port, Node> taken_ports(const World& world, const Workload& workload,
                                 const Node& container) {
  std::map<Port, Node> ports;
  for (const Node& item : container["ports"].items())
    ports.emplace(read_port(item, "containerPort"), item);
  // Variables are often handed to every container alike, and flags are not.
  for (const ListenSetting& setting :
       listen_settings(world, workload, container.without("env").without("envFrom"))) {
    if (setting.port > 0 && reads_as("listenAddress", setting.name) &&
        !declared_port(container, Node::integer(setting.port)).exists() &&
        !contains(setting.at.text(), "$"))
      ports.emplace(Port{setting.port}, setting.at);
  }
  return ports;
}

/// The containers of a pod share one network.
void add_clashes(const World& world, const Workload& workload, std::vector<Fault>& faults) {
  const std::vector<Node> containers = running_containers(workload);
  if (containers.size() < 2) return;
  std::map<Port, Node> owners;
  for (const Node& container : containers) {
    for (const auto& [port, item] : taken_ports(world, workload, container)) {
      const Node& owner = owners.try_emplace(port, container["name"]).first->second;
      if (owner == container["name"]) continue;
      faults.push_back({item, to_text(port),
                        tell("has port {} in both container {} and {}", port, as_name(owner),
                             as_name(container["name"])),
                        "The one that starts later cannot listen on it"});
    }
  }
}

/// Whether the kubelet or a Service comes to the port from outside the pod.
bool is_called(const World& world, const Workload& workload, const Node& container,
               std::int64_t number) {
  const auto is_it = [&](const Node& port) {
    return (port.is_string() ? declared_port(workload, port)["containerPort"] : port)
               .integer_or(0) == number;
  };
  for (const std::string_view probe : {"readinessProbe", "livenessProbe", "startupProbe"}) {
    for (const Entry& action : container[probe].entries()) {
      if (!action.value["host"].exists() && is_it(action.value["port"])) return true;
    }
  }
  return std::ranges::any_of(
      world.of_kind("", "Service", workload.id().ns), [&](const Object& service) {
        return selector_matches(selector_of_labels(service.effective["spec"]["selector"]),
                                workload.labels()) &&
               std::ranges::any_of(select(service.effective, "spec.ports[].targetPort"), is_it);
      });
}

bool names_loopback(const Node& container) {
  const auto names_it = [](const Node& item) {
    return contains_any(item["value"].text_or(item.text()), {"127.0.0.1:", "localhost:", "[::1]:"});
  };
  return std::ranges::any_of(container["command"].items(), names_it) ||
         std::ranges::any_of(container["args"].items(), names_it) ||
         std::ranges::any_of(container["env"].items(), names_it);
}

void add_loopbacks(const World& world, const Workload& workload, const Node& container,
                   std::vector<Fault>& faults) {
  static const RE2 loopback(R"((?:\w+://)?(?:127\.0\.0\.1|localhost|\[::1\]):(\d{1,5}))");
  for (const Parameter& parameter : parameters_of(world, workload, container)) {
    std::int64_t number = 0;
    if (!RE2::FullMatch(parameter.value, loopback, &number) ||
        !reads_as("listenAddress", parameter.name) ||
        !is_called(world, workload, container, number))
      continue;
    // A proxy beside it may take the same port on the pod's own address.
    const bool has_proxy = std::ranges::any_of(workload.containers(), [&](const Node& other) {
      return other != container && declared_port(other, Node::integer(number)).exists();
    });
    if (has_proxy) continue;
    faults.push_back({parameter.at, parameter.name,
                      tell("listens for port {} only on its loopback address, through {}", number,
                           as_value(parameter.name)),
                      "Its probes and Services come to the pod's own address, and are refused"});
  }
}

Findings check(const State& state) {
  Findings findings;
  for (const Object* object : state.submitted) {
    const std::optional<Workload> workload = as_workload(*object, state.world.setting().extensions);
    if (!workload) continue;
    std::vector<Fault> faults;
    add_clashes(state.world, *workload, faults);
    for (const Node& container : running_containers(*workload)) {
      if (names_loopback(container)) add_loopbacks(state.world, *workload, container, faults);
    }
    for (const Fault& fault : faults) {
      findings.push_back({.subject = object->id,
                          .at = fault.at,
                          .key = fault.key,
                          .message = tell("{} {}", object->id, fault.what),
                          .impact = fault.impact});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "availability/port-unusable",
                       .severity = Severity::warning,
                       .summary =
                           "Two containers of a pod take the same port, or one that is called from "
                           "outside listens only on loopback.",
                       .fix = "Give each container a port of its own, and listen on all addresses.",
                       .many = "{} workloads have ports that cannot be used",
                       .check = Invariant{check, note_on_install}};

}  // namespace risk::rules::availability::port_unusable
