#include "analyzer/model/links/listen_ports.h"

#include <algorithm>

#include "analyzer/knowledge/names.h"
#include "analyzer/model/pods/environment.h"

namespace risk {
namespace {

/// An address with another host is one that the program connects to.
std::optional<std::int64_t> local_port(std::string_view address) {
  if (const std::size_t scheme = address.find("://"); scheme != std::string_view::npos)
    address.remove_prefix(scheme + 3);
  address = address.substr(0, address.find('/'));
  const std::size_t colon = address.rfind(':');
  if (colon == std::string_view::npos) return parse_integer(address);
  const std::string_view host = address.substr(0, colon);
  const bool local = is_one_of(host, {"", "0.0.0.0", "[::]", "*", "+"}) ||
                     (contains(host, "$") && contains(host, "IP"));
  return local ? parse_integer(address.substr(colon + 1)) : std::nullopt;
}

}  // namespace

const Node& declared_port(const Node& container, const Node& name_or_number) {
  static const Node none;
  if (name_or_number.text().empty()) return none;
  return container["ports"].item_with(name_or_number.is_string() ? "name" : "containerPort",
                                      name_or_number.text());
}

Node declared_port(const Workload& workload, const Node& name_or_number) {
  for (const Node& container : workload.containers()) {
    if (const Node& port = declared_port(container, name_or_number); port.exists()) return port;
  }
  return {};
}

const Node& later_port(const Node& before, const Node& port, const Node& after) {
  if (const Node& named = declared_port(after, port["name"]); named.exists()) return named;
  if (before["ports"].size() == 1 && after["ports"].size() == 1) return after["ports"].item(0);
  return declared_port(after, port["containerPort"]);
}

std::vector<ListenSetting> listen_settings(const World& world, const Workload& workload,
                                           const Node& container) {
  std::vector<ListenSetting> settings;
  for (const Parameter& parameter : parameters_of(world, workload, container)) {
    const std::optional<std::int64_t> port = local_port(parameter.value);
    if (port && (contains(parameter.value, ":") || reads_as("portSetting", parameter.name)))
      settings.push_back({parameter.name, *port, parameter.at});
  }
  return settings;
}

bool listens_on(const std::vector<ListenSetting>& settings, std::int64_t port) {
  return std::ranges::find(settings, port, &ListenSetting::port) != settings.end();
}

}  // namespace risk
