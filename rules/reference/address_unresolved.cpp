#include <algorithm>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/fields/service.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/links/addresses.h"
#include "analyzer/model/links/creators.h"

namespace risk::rules::reference::address_unresolved {
namespace {

struct Fault {
  Text what;
  std::optional<Id> meant;
};

const Object* own_service(const World& world, const Id& id) {
  const Object* service = world.find(id);
  return service != nullptr && service->lifecycle == Lifecycle::managed ? service : nullptr;
}

/// A pod has a name under the Service that its StatefulSet names, and under no other.
std::optional<Fault> pod_fault(const World& world, const Address& address) {
  const std::size_t dash = address.pod.rfind('-');
  if (dash == std::string::npos || !parse_integer(address.pod.substr(dash + 1)))
    return std::nullopt;
  const Workload* set = world.workload(
      make_id("apps", "StatefulSet", address.service.ns, address.pod.substr(0, dash)));
  if (set != nullptr && set->object.effective["spec"]["serviceName"].text() == address.service.name)
    return std::nullopt;
  // Pods that an operator makes are not seen.
  if (backends_of(world, *world.find(address.service)).empty()) return std::nullopt;
  return Fault{tell("pod {} under {}, where no StatefulSet has such a pod", as_value(address.pod),
                    address.service)};
}

std::optional<Fault> fault_at_service(const World& world, const Address& address,
                                      const Object& service) {
  const Node& spec = service.effective["spec"];
  if (!address.pod.empty()) return pod_fault(world, address);
  if (!address.port || is_headless(spec) || offers_port(spec, Node::integer(*address.port)))
    return std::nullopt;
  return Fault{tell("port {} of {}, which has no such port", as_value(*address.port), service.id)};
}

/// The Service of the release that the same setting named before, if it stays and nobody else has
/// its address.
std::optional<Id> abandoned_service(const Upgrade& upgrade, const Address& address,
                                    const std::vector<Address>& earlier,
                                    const std::vector<Address>& later) {
  for (const Address& former : earlier) {
    const Id& successor = upgrade.sides().later_id(former.service);
    if (former.setting == address.setting &&
        (!former.setting.empty() || former.port == address.port) &&
        own_service(upgrade.before(), former.service) != nullptr &&
        own_service(upgrade.after(), successor) != nullptr &&
        std::ranges::none_of(later, [&](const Address& other) {
          return other.service == successor && other.setting == former.setting;
        }))
      return successor;
  }
  return std::nullopt;
}

/// Whether the chart made the name up, as it does those of its own objects.
bool is_made_by_chart(const Workload& client, const Id& service) {
  const std::string_view release =
      client.labels()["app.kubernetes.io/instance"].text_or(client.labels()["release"].text());
  return !release.empty() && service.ns == client.id().ns &&
         service.name.starts_with(say("{}-", release));
}

std::optional<Fault> fault_of(const Upgrade& upgrade, const Workload& client,
                              const Address& address, const std::vector<Address>& earlier,
                              const std::vector<Address>& later) {
  const Id& id = address.service;
  if (const Object* service = own_service(upgrade.after(), id))
    return fault_at_service(upgrade.after(), address, *service);
  // A name with one dot is more often a domain than a Service in another namespace.
  if ((!address.is_qualified && id.ns != client.id().ns) || upgrade.after().find(id) != nullptr ||
      upgrade.deletes(id) || is_one_of(id.name, {"", "localhost", "kubernetes"}) ||
      parse_integer(id.name) || upgrade.derived<Creators>().seems_to_create(id))
    return std::nullopt;
  if (address.is_qualified && upgrade.after().presence(id) == Presence::absent)
    return Fault{
        tell("Service {}, which is in neither the release nor the cluster", as_value(id.name))};
  if (only_values_change(upgrade) || values_mention(upgrade, id.name) == true) return std::nullopt;
  const std::optional<Id> meant = abandoned_service(upgrade, address, earlier, later);
  if (meant)
    return Fault{tell("{} in namespace {}, but the release has {}", as_value(id.name),
                      as_value(id.ns), *meant),
                 meant};
  if (!is_made_by_chart(client, id)) return std::nullopt;
  return Fault{tell("{}, which is no Service of the release", as_value(id.name))};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const StartedContainer& started : upgrade.derived<StartedContainers>().all) {
    if (!started.is_reconfigured) continue;
    const std::vector<Address> later =
        addresses_of(upgrade.after(), started.workload, started.container);
    if (later.empty()) continue;
    const std::vector<Address> earlier =
        started.former_workload
            ? addresses_of(upgrade.before(), *started.former_workload, started.former)
            : std::vector<Address>();
    for (const Address& address : later) {
      const auto is_same = [&](const Address& former) {
        return former.service == address.service && former.pod == address.pod &&
               former.port == address.port;
      };
      if (address.is_partial || std::ranges::any_of(earlier, is_same)) continue;
      const std::optional<Fault> fault =
          fault_of(upgrade, started.workload, address, earlier, later);
      if (!fault) continue;
      findings.push_back(
          {.subject = started.id(),
           .at = address.at.exists() ? address.at : started.container,
           .key = started.name(),
           .message = tell("{} is set up to connect to {}", label_of(started), fault->what),
           .impact = "Its connections there fail",
           .cause = fault->meant});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "reference/address-unresolved",
                       .severity = Severity::warning,
                       .summary =
                           "A flag, variable or file starts to name a Service, a port or a pod "
                           "that the release does not have.",
                       .fix =
                           "Set the address in the values, or build it in the template as the "
                           "Service's name is built.",
                       .many = "{} workloads are given addresses that lead nowhere",
                       .check = check};

}  // namespace risk::rules::reference::address_unresolved
