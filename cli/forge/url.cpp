#include "cli/forge/url.h"

#include <memory>

#include "analyzer/base/text.h"
#include "cli/forge/curl_functions.h"

namespace risk::forge {

std::optional<Url> parse_url(const std::string& text, const std::string& base) {
  const std::unique_ptr<CURLU, decltype(&::curl_url_cleanup)> url(curl_url(), curl_url_cleanup);
  if (!base.empty()) curl_url_set(url.get(), CURLUPART_URL, base.c_str(), 0);
  if (curl_url_set(url.get(), CURLUPART_URL, text.c_str(), 0) != CURLUE_OK) return std::nullopt;
  const auto part = [&](CURLUPart name, const std::string& lead = "") {
    char* value = nullptr;
    curl_url_get(url.get(), name, &value, CURLU_NO_DEFAULT_PORT);
    std::string found = value == nullptr ? "" : lead + value;
    curl_free(value);
    return found;
  };
  const std::string scheme = part(CURLUPART_SCHEME);
  if (!is_one_of(scheme, {"http", "https"})) return std::nullopt;
  const std::string host = lower(part(CURLUPART_HOST));
  return Url{.origin = say("{}://{}{}", scheme, host, part(CURLUPART_PORT, ":")),
             .host = host,
             .path = part(CURLUPART_PATH) + part(CURLUPART_QUERY, "?"),
             .has_credentials = !(part(CURLUPART_USER) + part(CURLUPART_PASSWORD)).empty()};
}

}  // namespace risk::forge
