#include <algorithm>

#include "analyzer/check/rule.h"
#include "analyzer/kube/api/kind_rows.h"
#include "analyzer/kube/api/known_metadata.h"
#include "analyzer/model/links/traffic.h"

namespace risk::rules::availability::external_address_lost {
namespace {

std::string_view type_of(const Object& service) {
  return service.effective["spec"]["type"].text_or("ClusterIP");
}

/// What asks the provider for one particular address; missing if nothing does.
Node reserved_address(const Upgrade& upgrade, const Object& object) {
  const Node& field = object.effective["spec"]["loadBalancerIP"];
  if (!field.text().empty()) return field;
  return metadata_meaning(MetadataRow::Meaning::address, object,
                          upgrade.setting().extensions.knowledge)
      .value;
}

bool has_own_balancer(const Upgrade& upgrade, const Object& object) {
  if (object.id.is("", "Service")) return type_of(object) == "LoadBalancer";
  return row_with(object, upgrade.setting().extensions.knowledge, &KindRow::own_balancer) !=
         nullptr;
}

Finding deleted(const Upgrade& upgrade, const Object& object) {
  Finding finding{
      .subject = object.id,
      .message = tell("{} is deleted with its load balancer", object.id),
      .impact = "Its address is released, and clients and DNS records that have it lead nowhere",
      .cause = object.id};
  const Object* successor = upgrade.after().find(upgrade.sides().later_id(object.id));
  if (successor == nullptr || !has_own_balancer(upgrade, *successor)) return finding;
  finding.related = {successor->id};
  const Node address = reserved_address(upgrade, object);
  const bool same = address.exists() && address == reserved_address(upgrade, *successor);
  finding.impact =
      same ? tell("{} gets the reserved address only once the old one lets go of it", successor->id)
           : tell(
                 "{} gets another address, and clients and DNS records that have the old one lead "
                 "nowhere",
                 successor->id);
  return finding;
}

struct Closing {
  Text what;
  Node at;
};

std::optional<Closing> closed_node_port(const Change& change) {
  for (const Node& port : change.before.declared["spec"]["ports"].items()) {
    const std::string_view number = port["nodePort"].text_or("0");
    if (number == "0" ||
        change.after.effective["spec"]["ports"].item_with("nodePort", number).exists())
      continue;
    const Node& twin =
        change.after.declared["spec"]["ports"].item_with("port", port["port"].text());
    // The server keeps a node port that the manifest merely stops stating.
    if (twin["nodePort"].integer_or(0) != 0)
      return Closing{tell("moves node port {} to {}", as_name(number), as_name(twin["nodePort"])),
                     twin["nodePort"]};
  }
  return std::nullopt;
}

std::optional<Closing> what_closes(const Upgrade& upgrade, const Change& change) {
  const std::string_view was = type_of(change.before);
  const std::string_view now = type_of(change.after);
  if (!is_one_of(was, {"LoadBalancer", "NodePort"})) return std::nullopt;
  if (was != now && now != "LoadBalancer")
    return Closing{tell("changes from {} to {}", as_name(was), as_name(now)),
                   change.after.effective["spec"]["type"]};
  const Node address = reserved_address(upgrade, change.before);
  const Node later = reserved_address(upgrade, change.after);
  if (was == "LoadBalancer" && address.exists() && !has_word(later.text(), address.text()))
    return Closing{tell("no longer asks for the address {}", address),
                   later.exists() ? later : address};
  return closed_node_port(change);
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Object* object : upgrade.deleted()) {
    // An Ingress with no successor has a rule of its own.
    const bool is_judged =
        object->id.is("", "Service") || upgrade.sides().later_id(object->id) != object->id;
    if (is_judged && has_own_balancer(upgrade, *object))
      findings.push_back(deleted(upgrade, *object));
  }
  for (const Change& change : upgrade.changes("", "Service")) {
    const std::optional<Closing> closing =
        change.renamed() ? std::nullopt : what_closes(upgrade, change);
    if (!closing) continue;
    findings.push_back({.subject = change.after.id,
                        .at = closing->at,
                        .message = tell("{} {}", change.after.id, closing->what),
                        .impact = "Clients outside the cluster lose the address that they use",
                        .fix = "Keep the type and the address, or move the clients first.",
                        .cause = change.after.id});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "availability/external-address-lost",
                       .severity = Severity::warning,
                       .summary =
                           "A load balancer is deleted or replaced, or a Service loses its address "
                           "outside the cluster.",
                       .fix = "Keep the Service's name, or reserve the address and move DNS first.",
                       .check = check};

}  // namespace risk::rules::availability::external_address_lost
