#include <set>

#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_ports(const Field& container) {
  for (const Field& port : container["ports"].unique({"name"}).items()) {
    port["name"].is(port_name);
    port["containerPort"].required().within(1, largest_port);
    port["hostPort"].within(0, largest_port);
    check_protocol(port["protocol"]);
  }
}

void check_host_ports(const Field& container, std::set<std::string>& taken) {
  for (const Field& port : container["ports"].items()) {
    const Field number = port["hostPort"];
    if (number.integer().value_or(0) == 0) continue;
    const std::string address =
        say("{}/{}/{}", port["hostIP"].text(), number.text(), port["protocol"].text());
    number.must(taken.insert(address).second, "be unique");
  }
}

void check_host_network_ports(const Field& container) {
  for (const Field& port : container["ports"].items()) {
    const Field number = port["hostPort"];
    number.must(number.integer().value_or(0) == 0 || number.node() == port["containerPort"].node(),
                "equal containerPort when hostNetwork is true");
  }
}

void check_resize_policies(const Field& policies, const Field& spec) {
  for (const Field& policy : policies.unique({"resourceName"}).items()) {
    policy["resourceName"].required().one_of({"cpu", "memory"});
    const Field restart = policy["restartPolicy"];
    restart.required().one_of({"NotRequired", "RestartContainer"});
    restart.must(spec["restartPolicy"].text() != "Never" || restart.text() != "RestartContainer",
                 "be NotRequired when the pod's restartPolicy is Never");
  }
}

void check_claim_uses(const Field& uses, const Field& spec) {
  for (const Field& use : uses.unique({"name", "request"}).items()) {
    const Field name = use["name"];
    name.required().must(spec["resourceClaims"].node().item_with("name", name.text()).exists(),
                         "name one of the pod's resourceClaims");
    use["request"].is(dns_label);
  }
}

void check_container(const Field& container, const Field& spec, std::set<std::string>& names) {
  const Field name = container["name"];
  name.required().is(dns_label).must(names.emplace(name.text()).second, "be unique");
  container["image"].required();
  container["imagePullPolicy"].one_of({"Always", "IfNotPresent", "Never"});
  container["terminationMessagePolicy"].one_of({"File", "FallbackToLogsOnError"});
  check_ports(container);
  check_environment(container);
  check_mounts(container, spec);
  check_resources(container["resources"]);
  check_claim_uses(container["resources"]["claims"].since(34), spec);
  check_resize_policies(container["resizePolicy"].since(33), spec);
  check_probes(container, spec);
  check_container_security(container, spec);
  container["restartPolicy"].since(35).not_empty().one_of({"Always", "OnFailure", "Never"});
}

void check_init_container(const Field& container) {
  const Field policy = container["restartPolicy"].since(29);
  if (container.before(35)) policy.not_empty().one_of({"Always"});
  if (policy.text() == "Always") return;
  for (const std::string_view key :
       {"lifecycle", "livenessProbe", "readinessProbe", "startupProbe"}) {
    container[key].forbidden("on an init container without restartPolicy: Always");
  }
}

}  // namespace

void check_containers(const Field& spec) {
  std::set<std::string> names;
  std::set<std::string> host_ports;
  for (const Field& container : spec["containers"].required().items()) {
    check_container(container, spec, names);
    check_host_ports(container, host_ports);
    if (spec["hostNetwork"].is_true()) check_host_network_ports(container);
    const Field policy = container["restartPolicy"].since(29);
    policy.reject_if(policy.exists() && spec.before(34), "is only allowed on an init container");
  }
  for (const Field& container : spec["initContainers"].items()) {
    check_init_container(container);
    check_container(container, spec, names);
    host_ports.clear();  // They run one at a time.
    check_host_ports(container, host_ports);
  }
}

}  // namespace risk::validation
