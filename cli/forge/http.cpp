#include "cli/forge/http.h"

#include <httplib.h>

#include <chrono>

#include "analyzer/base/error.h"
#include "analyzer/base/limits.h"
#include "analyzer/base/text.h"

namespace risk::forge {
namespace {

/// A page may hold a hundred comments of a megabyte each.
constexpr std::size_t most_answer_bytes = 128 * limits::mebibyte;
constexpr int timeouts_an_answer = 4;

std::string reason_for(httplib::Error error, const Connection& connection) {
  switch (error) {
    case httplib::Error::Read:
    case httplib::Error::Write:
      return say("the connection broke, or was silent for {} s", connection.timeout_seconds);
    case httplib::Error::Canceled:
      return "the answer takes too long";
    case httplib::Error::SSLConnection:
      return "the TLS handshake failed";
    case httplib::Error::SSLLoadingCerts:
      throw Error(connection.ca_file, 0, "cannot be read as PEM certificates");
    case httplib::Error::SSLServerVerification:
      throw Error(say("the certificate of {} is not trusted; name its authority with --ca-file",
                      origin_of(connection.server)));
    default:
      return "cannot connect";
  }
}

void use_proxy(httplib::Client& client, const Url& proxy) {
  client.set_proxy(proxy.host, proxy.port);
  const std::size_t colon = proxy.credentials.find(':');
  if (colon == std::string::npos) return;
  client.set_proxy_basic_auth(proxy.credentials.substr(0, colon),
                              proxy.credentials.substr(colon + 1));
}

httplib::Request prepare(const Connection& connection, const Request& request) {
  httplib::Request prepared;
  prepared.method = request.method;
  prepared.path = request.path;
  prepared.body = request.json;
  prepared.headers.insert(connection.headers.begin(), connection.headers.end());
  if (!request.json.empty()) prepared.set_header("Content-Type", "application/json");
  return prepared;
}

}  // namespace

std::string Response::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Response exchange(const Connection& connection, const Request& request) {
  httplib::Client client(origin_of(connection.server));
  client.set_url_encode(false);
  client.set_connection_timeout(connection.timeout_seconds);
  client.set_read_timeout(connection.timeout_seconds);
  client.set_write_timeout(connection.timeout_seconds);
  client.enable_server_certificate_verification(true);
  if (!connection.ca_file.empty()) client.set_ca_cert_path(connection.ca_file);

  httplib::Request prepared = prepare(connection, request);
  if (const std::optional<Url> proxy = proxy_for(connection.server)) {
    use_proxy(client, *proxy);
    // Else cpp-httplib repeats the proxy's password inside the tunnel, where the forge reads it.
    if (connection.server.scheme == "https" && !proxy->credentials.empty()) {
      prepared.set_header("Proxy-Authorization", "");
    }
  }

  std::string body;
  const auto deadline = std::chrono::steady_clock::now() +
                        std::chrono::seconds(connection.timeout_seconds) * timeouts_an_answer;
  prepared.content_receiver = [&](const char* data, std::size_t size, auto /*offset*/,
                                  auto /*total*/) {
    body.append(data, size);
    return body.size() <= most_answer_bytes && std::chrono::steady_clock::now() < deadline;
  };
  const httplib::Result result = client.send(prepared);
  if (body.size() > most_answer_bytes) {
    throw Error(say("{} answers with more than the limit of {} MiB", origin_of(connection.server),
                    most_answer_bytes / limits::mebibyte));
  }
  if (!result) return {.body = reason_for(result.error(), connection)};
  Response response{.status = result->status, .body = std::move(body)};
  for (const auto& [name, value] : result->headers) {
    std::string& joined = response.headers[lower(name)];
    joined += joined.empty() ? value : ", " + value;
  }
  return response;
}

}  // namespace risk::forge
