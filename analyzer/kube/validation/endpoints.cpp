#include "analyzer/kube/validation/kinds.h"
#include "analyzer/kube/validation/parts.h"

namespace risk::validation {
namespace {

void check_port(const Field& port) {
  port["name"].is(dns_label);
  check_protocol(port["protocol"]);
  port["appProtocol"].since(19).not_empty().is(qualified_name);
}

void check_host(const Field& host) {
  host["hostname"].is(dns_label);
  host["nodeName"].not_empty().is(dns_subdomain);
}

void check_slice_addresses(const Field& addresses, std::string_view type) {
  addresses.required().at_most_items(100);
  if (!is_one_of(type, {"IPv4", "IPv6"})) return;
  for (const Field& address : addresses.each_is(routable_address).items()) {
    address.must(contains(address.text(), ":") == (type == "IPv6"), say("be an {} address", type));
  }
}

}  // namespace

void check_endpoints(const Field& object) {
  for (const Field& subset : object["subsets"].items()) {
    subset.reject_if(!subset["addresses"].is_set() && !subset["notReadyAddresses"].is_set(),
                     "needs addresses or notReadyAddresses");
    for (const std::string_view list : {"addresses", "notReadyAddresses"}) {
      for (const Field& address : subset[list].items()) {
        address["ip"].required().is(routable_address);
        check_host(address);
      }
    }
    for (const Field& port : subset["ports"].items()) {
      if (subset["ports"].node().size() > 1) port["name"].required();
      port["port"].required().within(1, largest_port);
      check_port(port);
    }
  }
}

void check_endpoint_slice(const Field& object) {
  const Field type = object["addressType"];
  type.since(18).required().one_of({"IPv4", "IPv6", "FQDN"});
  for (const Field& endpoint : object["endpoints"].at_most_items(1000).items()) {
    check_slice_addresses(endpoint["addresses"], type.text());
    check_host(endpoint);
    endpoint["hostname"].not_empty();
    const Field zones = endpoint["hints"]["forZones"].since(24);
    for (const Field& zone : zones.at_most_items(8).unique({"name"}).items()) {
      zone["name"].is(label_value);
    }
    const Field nodes = endpoint["hints"]["forNodes"].since(34);
    for (const Field& node : nodes.at_most_items(8).unique({"name"}).items()) {
      node["name"].required().is(dns_subdomain);
    }
  }
  int unnamed = 0;
  for (const Field& port : object["ports"].unique({"name"}).items()) {
    check_port(port);
    port["name"].reject_if(!port["name"].is_set() && ++unnamed > 1, "is required");
  }
}

}  // namespace risk::validation
