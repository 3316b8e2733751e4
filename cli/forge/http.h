#pragma once

#include <map>
#include <string>

#include "cli/forge/url.h"

namespace risk::forge {

using Headers = std::map<std::string, std::string>;

struct Connection {
  Url server;  ///< Every request goes to this origin.
  Headers headers;
  std::string ca_file;  ///< Empty for the system's authorities.
  int timeout_seconds = 30;
};

struct Request {
  std::string method;
  std::string path;  ///< Encoded, with its query.
  std::string json;  ///< The body, if it has one.
};

struct Response {
  int status = 0;    ///< 0 if there was no answer.
  std::string body;  ///< With no answer, the reason.
  Headers headers;   ///< By names in lower case.

  std::string header(const std::string& name) const;
};

/// One exchange, with no retries and no redirects. Throws an Error for an untrusted certificate.
Response exchange(const Connection& connection, const Request& request);

}  // namespace risk::forge
