#include "analyzer/model/links/service_clients.h"

#include <algorithm>
#include <set>

#include "analyzer/model/pods/environment.h"

namespace risk {
namespace {

constexpr std::string_view host_letters = "abcdefghijklmnopqrstuvwxyz0123456789-.";

std::optional<std::int64_t> port_at(std::string_view rest) {
  if (!rest.starts_with(':')) return std::nullopt;
  rest.remove_prefix(1);
  return parse_integer(rest.substr(0, rest.find_first_not_of("0123456789")));
}

/// Reads NAME, NAME.NS and [POD.]NAME.NS.svc[.DOMAIN]. An unexpanded variable may stand for NS.
std::optional<Id> service_named(std::string_view host, std::string_view own_ns) {
  const std::vector<std::string_view> labels = split(host, '.');
  const auto svc = std::ranges::find(labels, "svc");
  if (svc != labels.end() && svc - labels.begin() >= 2)
    return make_id("", "Service", *(svc - 1), *(svc - 2));
  if (labels.size() > 2) return std::nullopt;
  return make_id("", "Service", labels.size() == 2 && !labels[1].empty() ? labels[1] : own_ns,
                 labels[0]);
}

}  // namespace

ServiceClients::ServiceClients(const World& world) {
  for (const Workload& workload : world.workloads()) {
    for (const Node& container : workload.containers()) {
      for (const Parameter& parameter : parameters_of(world, workload, container)) {
        const std::string name = lower(parameter.name);
        const bool is_address = std::ranges::any_of(
            std::initializer_list<std::string_view>{"host", "hosts", "addr", "address", "url",
                                                    "server", "servers", "endpoint"},
            [&](std::string_view ending) { return name.ends_with(ending); });
        scan(workload, parameter.value, is_address);
      }
      for (const std::string_view text : mounted_texts(world, workload, container))
        scan(workload, text, false);
    }
  }
}

/// A bare word counts only where an address is expected: most Services are named like much else.
void ServiceClients::scan(const Workload& workload, std::string_view text, bool is_address) {
  for (std::size_t start = text.find_first_of(host_letters); start < text.size();) {
    const std::size_t end = std::min(text.find_first_not_of(host_letters, start), text.size());
    const std::string_view host = text.substr(start, end - start);
    const std::string_view lead = text.substr(0, start);
    std::optional<std::int64_t> port = port_at(text.substr(end));
    if (!text.substr(end).starts_with(':') && lead.ends_with("http://")) port = 80;
    if (!text.substr(end).starts_with(':') && lead.ends_with("https://")) port = 443;
    const bool in_url = lead.ends_with("://");
    const bool stated = port && !lead.ends_with('/');
    if (in_url || stated || contains(host, ".svc") || (is_address && host == text)) {
      if (const std::optional<Id> service = service_named(host, workload.id().ns)) {
        clients_[*service].push_back({workload.id(), port});
      }
    }
    start = text.find_first_of(host_letters, end);
  }
}

std::vector<Id> ServiceClients::of(const Id& service, const std::optional<Port>& port) const {
  const auto found = clients_.find(service);
  if (found == clients_.end()) return {};
  std::set<Id> workloads;
  for (const Client& client : found->second) {
    if (!port || client.port == port->number) workloads.insert(client.workload);
  }
  return {workloads.begin(), workloads.end()};
}

}  // namespace risk
