#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace risk::forge {

struct Url {
  std::string scheme;       ///< "http" or "https".
  std::string credentials;  ///< The "user:password" before the host, decoded.
  std::string host;         ///< In lower case; an IPv6 address has no brackets.
  int port = 0;
  std::string path;  ///< With the query, and still encoded.
};

std::optional<Url> parse_url(std::string_view text);

/// "https://example.com", with the port unless it is the scheme's own.
std::string origin_of(const Url& url);

bool is_loopback(const Url& url);

/// The proxy that https_proxy, http_proxy, all_proxy and no_proxy choose, in either case.
std::optional<Url> proxy_for(const Url& url);

}  // namespace risk::forge
