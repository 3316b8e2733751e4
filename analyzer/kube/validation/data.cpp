#include "analyzer/base/base64.h"
#include "analyzer/base/error.h"
#include "analyzer/kube/validation/kinds.h"
#include "analyzer/yaml/json.h"

namespace risk::validation {
namespace {

constexpr std::size_t most_data_bytes = std::size_t{1} << 20;

/// Gives the size of the decoded values.
std::size_t check_encoded(const Field& data) {
  std::size_t bytes = 0;
  for (const Field& entry : data.entries()) {
    entry.key_is(data_key);
    bytes += decode_base64(entry.node().reveal()).value_or("").size();
  }
  return bytes;
}

void check_registry_config(const Field& config) {
  config.reject_if(!config.exists(), "is required by the Secret's type");
  const std::optional<std::string> text = decode_base64(config.node().reveal());
  if (!text) return;
  bool is_object = false;
  try {
    const Node parsed = parse_json(*text, "");
    is_object = parsed.is_map() || parsed.is_null();
  } catch (const Error&) {
    // Its message could quote the payload.
    is_object = false;
  }
  config.reject_if(!is_object, "must hold a JSON object");
}

void check_keys_of_type(const Field& object) {
  const std::string_view type = object["type"].text();
  const Field data = object["data"];
  const auto lacks = [&](std::string_view key) { return data.node()[key].is_missing(); };
  if (type == "kubernetes.io/tls") {
    for (const std::string_view key : {"tls.crt", "tls.key"}) {
      data[key].reject_if(lacks(key), "is required by the Secret's type");
    }
  } else if (type == "kubernetes.io/basic-auth") {
    data.reject_if(lacks("username") && lacks("password"), "needs a username or a password");
  } else if (type == "kubernetes.io/ssh-auth") {
    data["ssh-privatekey"].required();
  } else if (type == "kubernetes.io/dockerconfigjson") {
    check_registry_config(data[".dockerconfigjson"]);
  } else if (type == "kubernetes.io/dockercfg") {
    check_registry_config(data[".dockercfg"]);
  } else if (type == "kubernetes.io/service-account-token") {
    object["metadata"]["annotations"]["kubernetes.io/service-account.name"].required();
  }
}

}  // namespace

void check_config_map(const Field& object) {
  const Field binary = object["binaryData"];
  std::size_t bytes = check_encoded(binary);
  for (const Field& entry : object["data"].entries()) {
    entry.key_is(data_key).reject_if(!binary.node()[entry.key()].is_missing(),
                                     "is in binaryData too");
    bytes += entry.text().size();
  }
  object["data"].reject_if(bytes > most_data_bytes, "may hold at most 1 MiB");
}

void check_secret(const Field& object) {
  const Field data = object["data"];
  data.reject_if(check_encoded(data) > most_data_bytes, "may hold at most 1 MiB");
  check_keys_of_type(object);
}

}  // namespace risk::validation
