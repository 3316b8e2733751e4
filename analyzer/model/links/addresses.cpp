#include "analyzer/model/links/addresses.h"

#include <algorithm>
#include <cctype>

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
std::optional<Address> read_host(std::string_view host, std::string_view own_ns) {
  const std::vector<std::string_view> labels = split(host, '.');
  const auto svc = std::ranges::find(labels, "svc");
  if (svc != labels.end() && svc - labels.begin() >= 2) {
    return Address{.service = make_id("", "Service", *(svc - 1), *(svc - 2)),
                   .pod = std::string(svc - labels.begin() > 2 ? *(svc - 3) : ""),
                   .is_qualified = true};
  }
  if (labels.size() > 2) return std::nullopt;
  return Address{make_id("", "Service",
                         labels.size() == 2 && !labels[1].empty() ? labels[1] : own_ns, labels[0])};
}

bool continues_name(std::string_view edge) {
  return !edge.empty() &&
         (contains("$%{}()_*<>", edge) || std::isupper(static_cast<unsigned char>(edge[0])) != 0);
}

bool names_address(const std::string& setting) {
  const std::string name = lower(setting);
  return std::ranges::any_of(
      std::initializer_list<std::string_view>{"host", "hosts", "hostname", "addr", "address", "url",
                                              "server", "servers", "endpoint"},
      [&](std::string_view ending) { return name.ends_with(ending); });
}

/// A bare word counts only where an address is expected: most Services are named like much else.
void scan_for_addresses(std::string_view ns, const Parameter& parameter, std::string_view text,
                        std::vector<Address>& into) {
  const bool is_address = names_address(parameter.name);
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
      if (std::optional<Address> address = read_host(host, ns)) {
        address->port = port;
        address->is_partial = (start > 0 && continues_name(lead.substr(start - 1))) ||
                              continues_name(text.substr(end, 1));
        address->setting = parameter.name;
        address->at = parameter.at;
        into.push_back(*std::move(address));
      }
    }
    start = text.find_first_of(host_letters, end);
  }
}

}  // namespace

std::vector<Address> addresses_of(const World& world, const Workload& workload,
                                  const Node& container) {
  std::vector<Address> addresses;
  for (const Parameter& parameter : parameters_of(world, workload, container))
    scan_for_addresses(workload.id().ns, parameter, parameter.value, addresses);
  for (const std::string_view text : mounted_texts(world, workload, container)) {
    for (const std::string_view line : split_lines(text)) {
      if (!trim(line).starts_with('#')) scan_for_addresses(workload.id().ns, {}, line, addresses);
    }
  }
  return addresses;
}

}  // namespace risk
