#include "cli/forge/url.h"

#include <re2/re2.h>

#include <algorithm>
#include <charconv>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"
#include "analyzer/system/files.h"

namespace risk::forge {
namespace {

int default_port(std::string_view scheme) { return scheme == "https" ? 443 : 80; }

std::string decode_component(std::string_view text) {
  std::string decoded;
  for (std::size_t i = 0; i < text.size(); ++i) {
    unsigned char byte = 0;
    const char* hex = text.data() + i + 1;
    const bool escaped = text[i] == '%' && i + 2 < text.size() &&
                         std::from_chars(hex, hex + 2, byte, 16).ptr == hex + 2;
    decoded += escaped ? static_cast<char>(byte) : text[i];
    if (escaped) i += 2;
  }
  return decoded;
}

std::string first_variable(std::initializer_list<const char*> names) {
  for (const char* name : names) {
    if (std::string value = environment(name); !value.empty()) return value;
  }
  return "";
}

bool bypasses_proxy(const Url& url) {
  const std::string list = lower(first_variable({"no_proxy", "NO_PROXY"}));
  const Strings names{"." + url.host, say(".{}:{}", url.host, url.port)};
  for (const std::string_view given : split(list, ',')) {
    std::string_view domain = trim(given);
    if (domain == "*") return true;
    domain.remove_prefix(std::min(domain.size(), domain.find_first_not_of("*.")));
    const std::string suffix = say(".{}", domain);
    if (!domain.empty() && (names[0].ends_with(suffix) || names[1].ends_with(suffix))) return true;
  }
  return false;
}

}  // namespace

std::optional<Url> parse_url(std::string_view text) {
  static const RE2 pattern(
      R"(((?i:https?))://(?:([^/?#\s]*)@)?(?:([\w.-]+)|\[([0-9a-fA-F:.]+)\])(?::(\d{1,5}))?)"
      R"((/[!"$-~]*)?(?:#.*)?)");
  Url url;
  std::string address;
  std::string port;
  if (!RE2::FullMatch(std::string(text), pattern, &url.scheme, &url.credentials, &url.host,
                      &address, &port, &url.path)) {
    return std::nullopt;
  }
  url.scheme = lower(url.scheme);
  url.credentials = decode_component(url.credentials);
  url.host = lower(url.host + address);
  url.port = static_cast<int>(parse_integer(port).value_or(default_port(url.scheme)));
  if (url.port > 65535) return std::nullopt;
  return url;
}

std::string origin_of(const Url& url) {
  const std::string host = contains(url.host, ":") ? say("[{}]", url.host) : url.host;
  const std::string port = url.port == default_port(url.scheme) ? "" : say(":{}", url.port);
  return say("{}://{}{}", url.scheme, host, port);
}

bool is_loopback(const Url& url) { return is_one_of(url.host, {"localhost", "127.0.0.1", "::1"}); }

std::optional<Url> proxy_for(const Url& url) {
  const std::string given =
      url.scheme == "https"
          ? first_variable({"https_proxy", "HTTPS_PROXY", "all_proxy", "ALL_PROXY"})
          : first_variable({"http_proxy", "HTTP_PROXY", "all_proxy", "ALL_PROXY"});
  if (given.empty() || bypasses_proxy(url)) return std::nullopt;
  std::optional<Url> proxy = parse_url(contains(given, "://") ? given : "http://" + given);
  if (!proxy || proxy->scheme != "http") {
    throw Error(say("the proxy variable for {} must be an http:// URL", url.scheme));
  }
  return proxy;
}

}  // namespace risk::forge
