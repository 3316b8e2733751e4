#include <arpa/inet.h>

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"

// An address holds its 4 or 16 bytes. A network holds an address and the length of its prefix.
namespace risk::cel {
namespace {

std::string_view bytes_of(const Value& address) { return address.items()[0].text(); }
std::int64_t prefix_of(const Value& network) { return network.items()[1].as_integer(); }
Value address_of(std::string_view bytes) { return Value::opaque("net.IP", {Value::bytes(bytes)}); }

Value parse_address(std::string_view text) {
  const bool is_v6 = contains(text, ":");
  std::string bytes(is_v6 ? 16 : 4, '\0');
  if (text.find('\0') != std::string_view::npos ||
      inet_pton(is_v6 ? AF_INET6 : AF_INET, std::string(text).c_str(), bytes.data()) != 1)
    return Value::error("invalid IP address");
  if (bytes.starts_with(std::string(10, '\0') + "\xff\xff"))
    return Value::error("an IPv4-mapped IPv6 address is not allowed");
  return address_of(bytes);
}

Value parse_network(std::string_view text) {
  const std::size_t slash = std::min(text.find('/'), text.size());
  Value address = parse_address(text.substr(0, slash));
  if (address.is_failure()) return address;
  const std::string_view digits = text.substr(std::min(slash + 1, text.size()));
  const std::int64_t bits = parse_integer(digits).value_or(-1);
  if (bits < 0 || bits > 8 * std::ssize(bytes_of(address)) || std::to_string(bits) != digits)
    return Value::error("invalid CIDR");
  return Value::opaque("net.CIDR", {address, Value::integer(bits)});
}

std::string address_text(const Value& address) {
  const std::string_view bytes = bytes_of(address);
  // The C library would end such an address in dotted form.
  if (bytes.starts_with(std::string(12, '\0')) && (bytes[12] != 0 || bytes[13] != 0))
    return "::" +
           address_text(address_of(std::string(12, '\x11').append(bytes.substr(12)))).substr(30);
  char text[INET6_ADDRSTRLEN];
  return inet_ntop(bytes.size() == 4 ? AF_INET : AF_INET6, bytes.data(), text, sizeof text);
}

std::string masked_bytes(const Value& address, std::int64_t bits) {
  std::string bytes(bytes_of(address));
  for (char& byte : bytes) {
    byte = static_cast<char>(byte & (0xFF00 >> std::clamp<std::int64_t>(bits, 0, 8)));
    bits -= 8;
  }
  return bytes;
}

bool covers(const Value& network, const Value& address) {
  return masked_bytes(network.items()[0], prefix_of(network)) ==
         masked_bytes(address, prefix_of(network));
}

Value is_within(const Value& address, std::initializer_list<std::string_view> networks) {
  return Value::boolean(std::ranges::any_of(
      networks, [&](std::string_view network) { return covers(parse_network(network), address); }));
}

Value is_link_local_multicast(Arguments arguments) {
  const std::string_view bytes = bytes_of(arguments[0]);
  if (bytes.size() == 4) return is_within(arguments[0], {"224.0.0.0/24"});
  return Value::boolean(bytes[0] == '\xff' && (bytes[1] & 0x0F) == 2);
}

Value is_global_unicast(Arguments arguments) {
  return Value::boolean(
      is_within(arguments[0], {"0.0.0.0/32", "255.255.255.255/32", "127.0.0.0/8", "224.0.0.0/4",
                               "169.254.0.0/16", "::/127", "ff00::/8", "fe80::/10"})
          .is_false());
}

Value is_canonical(Arguments arguments) {
  const Value address = parse_address(arguments[0].text());
  if (address.is_failure()) return address;
  return Value::boolean(address_text(address) == arguments[0].text());
}

Value contains_address(Arguments arguments) {
  const Value address =
      arguments[1].is(Kind::string) ? parse_address(arguments[1].text()) : arguments[1];
  return address.is_failure() ? address : Value::boolean(covers(arguments[0], address));
}

Value contains_network(Arguments arguments) {
  const Value other =
      arguments[1].is(Kind::string) ? parse_network(arguments[1].text()) : arguments[1];
  if (other.is_failure()) return other;
  return Value::boolean(prefix_of(arguments[0]) <= prefix_of(other) &&
                        covers(arguments[0], other.items()[0]));
}

Value masked(Arguments arguments) {
  const std::span<const Value> parts = arguments[0].items();
  return Value::opaque("net.CIDR",
                       {address_of(masked_bytes(parts[0], parts[1].as_integer())), parts[1]});
}

}  // namespace

void add_network(Library& library) {
  library.since(30);
  library.add(
      "ip(string) -> net.IP", [](Arguments a) { return parse_address(a[0].text()); }, Price::scan);
  library.add(
      "isIP(string) -> bool",
      [](Arguments a) { return Value::boolean(!parse_address(a[0].text()).is_failure()); },
      Price::scan);
  library.add("ip.isCanonical(string) -> bool", is_canonical, Price::split);
  library.add("string(net.IP) -> string",
              [](Arguments a) { return Value::string(address_text(a[0])); });
  library.add("net.IP .family() -> int",
              [](Arguments a) { return Value::integer(bytes_of(a[0]).size() == 4 ? 4 : 6); });
  library.add("net.IP .isUnspecified() -> bool", [](Arguments a) {
    return is_within(a[0], {"0.0.0.0/32", "::/128"});
  });
  library.add("net.IP .isLoopback() -> bool", [](Arguments a) {
    return is_within(a[0], {"127.0.0.0/8", "::1/128"});
  });
  library.add("net.IP .isLinkLocalUnicast() -> bool", [](Arguments a) {
    return is_within(a[0], {"169.254.0.0/16", "fe80::/10"});
  });
  library.add("net.IP .isLinkLocalMulticast() -> bool", is_link_local_multicast);
  library.add("net.IP .isGlobalUnicast() -> bool", is_global_unicast);

  library.add(
      "cidr(string) -> net.CIDR", [](Arguments a) { return parse_network(a[0].text()); },
      Price::scan);
  library.add(
      "isCIDR(string) -> bool",
      [](Arguments a) { return Value::boolean(!parse_network(a[0].text()).is_failure()); },
      Price::scan);
  library.add("string(net.CIDR) -> string", [](Arguments a) {
    return Value::string(say("{}/{}", address_text(a[0].items()[0]), prefix_of(a[0])));
  });
  library.add("net.CIDR .containsIP(string) -> bool", contains_address, Price::scan_last);
  library.add("net.CIDR .containsIP(net.IP) -> bool", contains_address);
  library.add("net.CIDR .containsCIDR(string) -> bool", contains_network, Price::scan_last);
  library.add("net.CIDR .containsCIDR(net.CIDR) -> bool", contains_network);
  library.add("net.CIDR .ip() -> net.IP", [](Arguments a) { return a[0].items()[0]; });
  library.add("net.CIDR .prefixLength() -> int", [](Arguments a) { return a[0].items()[1]; });
  library.add("net.CIDR .masked() -> net.CIDR", masked);
}

}  // namespace risk::cel
