#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_typed_reference(const Field& reference) {
  reference.required({"kind", "name"});
  reference["apiGroup"].not_empty().is(dns_subdomain);
  reference["kind"].is(path_segment);
  reference["name"].is(path_segment);
}

void check_backend(const Field& backend) {
  backend.reject_if(!backend["service"].exists() && !backend["resource"].exists(),
                    "needs service or resource");
  backend.at_most_one_of({"service", "resource"});
  check_typed_reference(backend["resource"]);
  const Field service = backend["service"];
  if (!service.exists()) return;
  service["name"].required().is(backend.before(36) ? service_name : dns_label);
  const Field port = service["port"];
  const bool numbered = port["number"].exists() && port["number"].integer() != 0;
  port.reject_if(numbered == port["name"].is_set(), "needs either a name or a number");
  port["name"].is(port_name);
  port["number"].within(0, largest_port);
}

void check_path(const Field& entry) {
  const Field type = entry["pathType"];
  type.required().one_of({"Exact", "Prefix", "ImplementationSpecific"});
  const Field path = entry["path"];
  const std::string_view text = path.text();
  const bool literal = is_one_of(type.text(), {"Exact", "Prefix"});
  path.must(text.starts_with('/') || (text.empty() && !literal), "start with /");
  if (literal) {
    path.must(!contains_any(text, {"//", "/./", "/../", "%2f", "%2F"}) && !text.ends_with("/.") &&
                  !text.ends_with("/.."),
              "not hold '//', '%2F', or '.' or '..' as a part");
  }
  check_backend(entry["backend"]);
}

void check_class(const Field& object) {
  const Field name = object["spec"]["ingressClassName"];
  name.not_empty().is(dns_subdomain);
  const Field annotation = object["metadata"]["annotations"]["kubernetes.io/ingress.class"];
  if (!object.creating() || !name.exists() || !annotation.exists()) return;
  if (object.before(25)) annotation.forbidden("together with spec.ingressClassName");
  annotation.must(annotation.node() == name.node(),
                  say("match spec.ingressClassName, {}", name.node()));
}

void check_network_port(const Field& port) {
  check_protocol(port["protocol"]);
  check_port_or_name(port["port"]);
  const Field last = port["endPort"].since(22);
  if (const std::optional<std::int64_t> first = port["port"].integer()) {
    last.within(*first, largest_port);
  } else {
    last.forbidden("unless port is a number");
  }
}

void check_peer(const Field& peer) {
  check_label_selector(peer["podSelector"]);
  check_label_selector(peer["namespaceSelector"]);
  const Field block = peer["ipBlock"];
  const bool selects = peer["podSelector"].exists() || peer["namespaceSelector"].exists();
  peer.reject_if(selects == block.exists(), "needs either selectors or an ipBlock");
  const std::optional<Network> range = parse_cidr(block.required({"cidr"})["cidr"].is(cidr).text());
  for (const Field& exception : block["except"].each_is(cidr).items()) {
    const std::optional<Network> part = parse_cidr(exception.text());
    exception.must(
        !range || !part || (range->contains(*part) && part->prefix_bits > range->prefix_bits),
        "be a smaller range inside cidr");
  }
}

void check_traffic_rules(const Field& rules, std::string_view peers) {
  for (const Field& rule : rules.items()) {
    for (const Field& port : rule["ports"].items()) check_network_port(port);
    for (const Field& peer : rule[peers].items()) check_peer(peer);
  }
}

}  // namespace

void check_ingress(const Field& object) {
  const Field spec = object["spec"];
  spec.reject_if(!spec["rules"].is_set() && !spec["defaultBackend"].exists(),
                 "needs rules or a defaultBackend");
  if (spec["defaultBackend"].exists()) check_backend(spec["defaultBackend"]);
  for (const Field& rule : spec["rules"].items()) {
    const Field host = rule["host"];
    host.must(!ip_address.accepts(host.text()), "be a host name, not an IP address");
    host.is(wildcard_host);
    for (const Field& path : rule["http"].required({"paths"})["paths"].items()) check_path(path);
  }
  for (const Field& tls : spec["tls"].items()) {
    tls["hosts"].each_is(wildcard_host);
    tls["secretName"].is(dns_subdomain);
  }
  check_class(object);
}

void check_ingress_class(const Field& object) {
  object["spec"]["controller"].required().is(domain_prefixed_path);
  const Field parameters = object["spec"]["parameters"];
  check_typed_reference(parameters);
  const Field scope = parameters["scope"].since(22);
  const Field ns = parameters["namespace"].since(22);
  if (scope.not_empty().one_of({"Cluster", "Namespace"}).text() == "Namespace") {
    ns.required().is(dns_label);
  } else {
    ns.reject_if(ns.exists(), "is not allowed unless scope is Namespace");
  }
}

void check_network_policy(const Field& object) {
  const Field spec = object["spec"];
  check_label_selector(spec["podSelector"]);
  check_traffic_rules(spec["ingress"], "from");
  check_traffic_rules(spec["egress"], "to");
  spec["policyTypes"].at_most_items(2).each_one_of({"Ingress", "Egress"});
}

}  // namespace risk::validation
