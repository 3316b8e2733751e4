#include <algorithm>
#include <charconv>
#include <map>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"

// URLs as Go's net/url reads them, which takes much that libcurl refuses, such as a bare path.
namespace risk::cel {
namespace {

constexpr std::string_view url_type = "kubernetes.URL";
enum UrlPart : std::size_t { scheme_part, host_part, path_part, query_part };

bool is_made_of(std::string_view text, std::string_view others) {
  return std::ranges::all_of(text, [&](char c) {
    return is_letter(c) || is_digit(c) || others.find(c) != std::string_view::npos;
  });
}

std::optional<std::string> percent_decoded(std::string_view text) {
  std::string bytes;
  for (std::size_t at = 0; at < text.size(); ++at) {
    auto byte = static_cast<unsigned char>(text[at]);
    if (byte == '%') {
      const std::string_view digits = text.substr(at + 1, 2);
      if (digits.size() < 2 || !std::ranges::all_of(digits, is_hex_digit)) return std::nullopt;
      std::from_chars(digits.begin(), digits.end(), byte, 16);
      at += 2;
    }
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

/// Cuts off the first `mark` and all after it, and returns what followed the mark.
std::string_view cut_at(std::string_view& text, char mark) {
  const std::size_t at = std::min(text.find(mark), text.size());
  const std::string_view rest = text.substr(std::min(at + 1, text.size()));
  text = text.substr(0, at);
  return rest;
}

/// Where the colon before the port is, or the host's size.
std::size_t port_colon(std::string_view host) {
  const std::size_t colon = host.rfind(':');
  const bool in_brackets = host.starts_with('[') && host.find(']', colon) != std::string_view::npos;
  return colon == std::string_view::npos || in_brackets ? host.size() : colon;
}

Value invalid_url() { return Value::error("invalid URL"); }

Value host_of(std::string_view authority) {
  const std::size_t user_end = authority.rfind('@') + 1;
  const std::string_view user = authority.substr(0, user_end);
  const std::string_view host = authority.substr(user_end);
  if (!is_made_of(user, "-._:~!$&'()*+,;=%@") || !percent_decoded(user)) return invalid_url();
  const std::size_t colon = port_colon(host);
  const std::string_view name = host.substr(0, colon);
  if (colon < host.size() && !std::ranges::all_of(host.substr(colon + 1), is_digit))
    return invalid_url();
  for (const char c : name) {
    if ((c & 0x80) == 0 && !is_made_of({&c, 1}, "-_.~!$&'()*+,;=:[]<>\"%")) return invalid_url();
  }
  const bool is_ipv6 = name.size() > 2 && name.starts_with('[') && name.ends_with(']') &&
                       contains(name, ":") && is_made_of(name.substr(1, name.size() - 2), ":");
  if (name.starts_with('[') && !contains(name, "]")) return invalid_url();
  if (!is_ipv6 && contains_any(name, {"%", "[", "]", ":"}))
    return Value::unknown("a URL's host that releases of Go judge differently");
  return Value::string(host);
}

/// A request's target has no fragment, so there a `#` belongs to what it follows.
Value read_url(std::string_view text, bool has_fragment) {
  const std::string_view fragment = has_fragment ? cut_at(text, '#') : "";
  const auto is_control = [](char c) { return (c >= 0 && c < ' ') || c == '\x7f'; };
  if (text.empty() || std::ranges::any_of(text, is_control) || !percent_decoded(fragment))
    return invalid_url();
  std::string_view scheme = text.substr(0, text.find(':'));
  if (scheme.size() == text.size() || !is_letter(text[0]) || !is_made_of(scheme, "+-."))
    scheme = "";
  const bool is_star = text == "*";
  text.remove_prefix(scheme.empty() ? 0 : scheme.size() + 1);
  const std::string_view query = cut_at(text, '?');
  std::string_view opaque;
  if (!text.starts_with('/') && !is_star) {
    if (scheme.empty()) return invalid_url();
    std::swap(opaque, text);
  }
  Value host = Value::string("");
  if (text.starts_with("//") && (!scheme.empty() || (has_fragment && !text.starts_with("///")))) {
    const std::size_t end = std::min(text.find('/', 2), text.size());
    host = host_of(text.substr(2, end - 2));
    text.remove_prefix(end);
  }
  if (host.is_failure()) return host;
  if (!percent_decoded(text)) return invalid_url();
  return Value::opaque(
      url_type, {Value::string(lower(scheme)), host, Value::string(text), Value::string(query),
                 Value::string(opaque), Value::string(fragment)});
}

Value to_url(Arguments arguments) {
  const Value target = parse_url(arguments[0].text());
  return target.is_failure() ? target : read_url(arguments[0].text(), true);
}

Value is_url(Arguments arguments) {
  const Value url = parse_url(arguments[0].text());
  return url.is(Kind::unknown) ? url : Value::boolean(!url.is_failure());
}

Value hostname(Arguments arguments) {
  const std::string_view host = arguments[0].items()[host_part].text();
  const std::string_view name = host.substr(0, port_colon(host));
  return Value::string(name.starts_with('[') ? name.substr(1, name.size() - 2) : name);
}

Value port(Arguments arguments) {
  const std::string_view host = arguments[0].items()[host_part].text();
  return Value::string(host.substr(std::min(port_colon(host) + 1, host.size())));
}

Value escaped_path(Arguments arguments) {
  const Value& path = arguments[0].items()[path_part];
  if (is_made_of(path.text(), "-_.~$&+,/:;=@!'()*[]%")) return path;
  std::string escaped;
  for (const char c : percent_decoded(path.text()).value_or("")) {
    constexpr std::string_view digits = "0123456789ABCDEF";
    const auto byte = static_cast<unsigned char>(c);
    escaped += is_made_of({&c, 1}, "-_.~$&+,/:;=@")
                   ? std::string{c}
                   : std::string{'%', digits[byte / 16], digits[byte % 16]};
  }
  return Value::string(escaped);
}

Value query(Arguments arguments) {
  std::map<std::string, std::vector<Value>> values;
  const std::string text = replace_all(arguments[0].items()[query_part].text(), "+", " ");
  for (std::string_view pair : split(text, '&')) {
    if (pair.empty() || contains(pair, ";")) continue;
    const std::optional<std::string> value = percent_decoded(cut_at(pair, '='));
    const std::optional<std::string> key = percent_decoded(pair);
    if (key && value) values[*key].push_back(Value::string(*value));
  }
  Value::Entries entries;
  for (const auto& [key, list] : values)
    entries.emplace_back(Value::string(key), Value::list(list));
  return Value::map(std::move(entries));
}

}  // namespace

Value parse_url(std::string_view text) { return read_url(text, false); }

void add_urls(Library& library) {
  library.add("url(string) -> kubernetes.URL", to_url, Price::rewrite);
  library.add("isURL(string) -> bool", is_url);
  library.add("kubernetes.URL .getScheme() -> string",
              [](Arguments a) { return a[0].items()[scheme_part]; });
  library.add("kubernetes.URL .getHost() -> string",
              [](Arguments a) { return a[0].items()[host_part]; });
  library.add("kubernetes.URL .getHostname() -> string", hostname);
  library.add("kubernetes.URL .getPort() -> string", port);
  library.add("kubernetes.URL .getEscapedPath() -> string", escaped_path);
  library.add("kubernetes.URL .getQuery() -> map(string, list(string))", query);
}

}  // namespace risk::cel
