#include <map>

#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/model/timeline.h"

namespace risk::rules::apply::address_taken {
namespace {

/// By name, such as "node port 30080".
std::map<std::string, Node> addresses_of(const Object& service) {
  std::map<std::string, Node> addresses;
  const Node& spec = service.effective["spec"];
  const auto add = [&](std::string_view what, const Node& value) {
    if (value.is_scalar() && value.text() != "None") addresses[say("{} {}", what, value)] = value;
  };
  add("cluster IP", spec["clusterIP"]);
  if (!has_node_ports(spec)) return addresses;
  for (const Node& port : spec["ports"].items()) add("node port", port["nodePort"]);
  add("node port", spec["healthCheckNodePort"]);
  return addresses;
}

Finding taken(const Upgrade& upgrade, const Id& id, const std::string& address, const Node& at,
              const Id& holder) {
  Finding finding{.subject = id,
                  .at = at,
                  .key = address,
                  .message = tell("{} asks for {}, which {} holds", id, as_name(address), holder),
                  .impact = "The API server refuses the Service",
                  .related = {holder},
                  .cause = id};
  if (upgrade.deletes(holder)) {
    finding.message += tell(": {} only deletes that Service afterwards", upgrade.engine());
    finding.fix = "Keep the Service's name, or delete the old one first, which stops its traffic.";
    finding.remedies = {deletion_of(holder, ", which stops its traffic")};
  }
  return finding;
}

Findings check(const Upgrade& upgrade) {
  std::map<std::string, Id> holders;
  for (const Object& service : upgrade.before().of_kind("", "Service")) {
    for (const auto& [address, at] : addresses_of(service)) holders.emplace(address, service.id);
  }
  Findings findings;
  // The order of the steps decides whether an address is freed in time.
  for (const Step& step : upgrade.derived<Timeline>().steps()) {
    const Id& id = step.object.id;
    if (!id.is("", "Service")) continue;
    if (step.prunes()) std::erase_if(holders, [&](const auto& held) { return held.second == id; });
    if (step.write == nullptr) continue;
    const Write& write = *step.write;
    std::map<std::string, Node> held;
    if (write.current != nullptr) held = addresses_of(*write.current);
    for (const auto& [address, at] : addresses_of(write.object)) {
      if (held.erase(address) > 0) continue;
      const auto [holder, is_free] = holders.emplace(address, id);
      if (!is_free) findings.push_back(taken(upgrade, id, address, at, holder->second));
    }
    for (const auto& [address, at] : held) holders.erase(address);
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/address-taken",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary = "A Service asks for a node port or cluster IP that another Service still holds.",
    .fix = "Choose a free one, or leave the choice to the cluster.",
    .check = check};
}  // namespace risk::rules::apply::address_taken
