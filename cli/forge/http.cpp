#include "cli/forge/http.h"

#include <unistd.h>

#include <algorithm>
#include <memory>

#include "analyzer/base/error.h"
#include "analyzer/base/limits.h"
#include "analyzer/base/text.h"
#include "analyzer/system/files.h"
#include "cli/forge/curl_functions.h"

namespace risk::forge {
namespace {

using HeaderList = std::unique_ptr<curl_slist, decltype(&::curl_slist_free_all)>;

/// A page may hold a hundred comments of a megabyte each.
constexpr std::size_t most_answer_bytes = 128 * limits::mebibyte;
constexpr long timeouts_an_answer = 4;
/// libcurl ignores a limit whose milliseconds do not fit an int.
constexpr int longest_timeout_seconds = 500'000;

/// libcurl knows only where the system that built it keeps its roots, and the archive runs on
/// others too. These are the places of Debian and Arch, Fedora and RHEL, SUSE, and macOS.
std::string system_roots() {
  for (const std::string& file :
       Strings{environment("SSL_CERT_FILE"), "/etc/ssl/certs/ca-certificates.crt",
               "/etc/pki/tls/certs/ca-bundle.crt", "/etc/ssl/certs/ca-bundle.crt",
               "/etc/pki/ca-trust/extracted/pem/tls-ca-bundle.pem", "/etc/ssl/ca-bundle.pem",
               "/etc/ssl/cert.pem"}) {
    if (access(file.c_str(), R_OK) == 0) return file;
  }
  return "";
}

/// Returns the file that holds the authorities.
std::string set_authorities(CURL* curl, const Connection& connection) {
  std::string file = connection.ca_file.empty() ? system_roots() : connection.ca_file;
  curl_easy_setopt(curl, CURLOPT_CAINFO, file.empty() ? nullptr : file.c_str());
  if (!connection.ca_file.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, nullptr);
  } else if (const std::string folder = environment("SSL_CERT_DIR"); !folder.empty()) {
    curl_easy_setopt(curl, CURLOPT_CAPATH, folder.c_str());
  }
  return file;
}

void set_timeouts(CURL* curl, const Connection& connection) {
  const long seconds = std::min(connection.timeout_seconds, longest_timeout_seconds);
  curl_easy_setopt(curl, CURLOPT_CONNECTTIMEOUT, seconds);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_LIMIT, 1L);
  curl_easy_setopt(curl, CURLOPT_LOW_SPEED_TIME, seconds);
  curl_easy_setopt(curl, CURLOPT_TIMEOUT, seconds * timeouts_an_answer);
}

HeaderList header_list(const Connection& connection, const Request& request) {
  curl_slist* list = curl_slist_append(nullptr, "Expect:");  // Sends a large body at once.
  if (!request.json.empty()) list = curl_slist_append(list, "Content-Type: application/json");
  for (const auto& [name, value] : connection.headers) {
    list = curl_slist_append(list, say("{}: {}", name, value).c_str());
  }
  return {list, curl_slist_free_all};
}

std::size_t receive(const char* data, std::size_t /*one*/, std::size_t size, std::string* body) {
  if (body->size() + size > most_answer_bytes) return 0;
  body->append(data, size);
  return size;
}

Headers headers_of(CURL* curl) {
  Headers headers;
  for (curl_header* header = nullptr;
       (header = curl_easy_nextheader(curl, CURLH_HEADER, -1, header)) != nullptr;) {
    std::string& joined = headers[lower(header->name)];
    joined += say("{}{}", joined.empty() ? "" : ", ", header->value);
  }
  return headers;
}

/// Throws if another attempt cannot help. libcurl's longer message is not used, because it can
/// quote the proxy's password.
std::string reason_for(CURLcode code, const Connection& connection, const std::string& ca_file) {
  switch (code) {
    case CURLE_WRITE_ERROR:
      throw Error(say("{} answers with more than the limit of {} MiB", connection.origin,
                      most_answer_bytes / limits::mebibyte));
    case CURLE_SSL_CACERT_BADFILE:
      throw Error(ca_file, 0, "cannot be read as PEM certificates");
    case CURLE_PEER_FAILED_VERIFICATION:
      throw Error(say("the certificate of {} is not trusted; name its authority with --ca-file",
                      connection.origin));
    case CURLE_OPERATION_TIMEDOUT:
      return say("the connection was silent for {} s, or the answer takes too long",
                 connection.timeout_seconds);
    default:
      return curl_easy_strerror(code);
  }
}

}  // namespace

std::string Response::header(const std::string& name) const {
  const auto found = headers.find(name);
  return found == headers.end() ? "" : found->second;
}

Response exchange(const Connection& connection, const Request& request) {
  const HeaderList headers = header_list(connection, request);
  std::string body;
  const std::unique_ptr<CURL, decltype(&::curl_easy_cleanup)> handle(curl_easy_init(),
                                                                     curl_easy_cleanup);
  CURL* curl = handle.get();
  if (curl == nullptr) throw Error("libcurl cannot start");
  // Without the slash, a path could extend the name of the host.
  const char* slash = request.path.starts_with('/') ? "" : "/";
  curl_easy_setopt(curl, CURLOPT_URL, (connection.origin + slash + request.path).c_str());
  curl_easy_setopt(curl, CURLOPT_CUSTOMREQUEST, request.method.c_str());
  curl_easy_setopt(curl, CURLOPT_HTTPHEADER, headers.get());
  if (!request.json.empty()) curl_easy_setopt(curl, CURLOPT_POSTFIELDS, request.json.c_str());
  curl_easy_setopt(curl, CURLOPT_ACCEPT_ENCODING, "");
  curl_easy_setopt(curl, CURLOPT_WRITEFUNCTION, receive);
  curl_easy_setopt(curl, CURLOPT_WRITEDATA, &body);
  set_timeouts(curl, connection);
  const std::string ca_file = set_authorities(curl, connection);

  const CURLcode code = curl_easy_perform(curl);
  if (code != CURLE_OK) return {.body = reason_for(code, connection, ca_file)};
  long status = 0;
  curl_easy_getinfo(curl, CURLINFO_RESPONSE_CODE, &status);
  return {.status = static_cast<int>(status), .body = std::move(body), .headers = headers_of(curl)};
}

}  // namespace risk::forge
