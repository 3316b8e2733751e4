#include "analyzer/source/cluster/kubectl.h"

#include "analyzer/base/error.h"
#include "analyzer/source/failure.h"
#include "analyzer/system/files.h"

namespace risk {
namespace {

struct ConnectionRow {
  const char* variable;
  std::string_view helm;
  std::string_view kubectl;
};

// kubectl reads KUBECONFIG itself.
constexpr std::array<ConnectionRow, 6> connection_rows{{
    {"HELM_KUBECONTEXT", "kube-context", "context"},
    {"HELM_KUBEAPISERVER", "kube-apiserver", "server"},
    {"HELM_KUBETOKEN", "kube-token", "token"},
    {"HELM_KUBEASUSER", "kube-as-user", "as"},
    {"HELM_KUBECAFILE", "kube-ca-file", "certificate-authority"},
    {"HELM_KUBETLS_SERVER_NAME", "kube-tls-server-name", "tls-server-name"},
}};

Strings connection_flags() {
  Strings flags;
  for (const ConnectionFlag& flag : connection_flags_in_force())
    flags.push_back(say("--{}={}", flag.kubectl, flag.value.value_or("true")));
  return flags;
}

/// As against a server that has looked at the request and says no.
bool is_no_answer(const Outcome& outcome) {
  const bool has_status =
      contains_any(outcome.errors, {"Error from server", "error: ", " is invalid"});
  return outcome.status != 1 || !has_status ||
         contains_any(outcome.errors,
                      {"(Timeout)", "(ServerTimeout)", "(TooManyRequests)", "(Unauthorized)",
                       "You must be logged in", "Unable to connect to the server",
                       "The connection to the server", "etcdserver: "});
}

}  // namespace

std::vector<ConnectionFlag> connection_flags_in_force() {
  std::vector<ConnectionFlag> flags;
  for (const auto& [variable, helm, kubectl] : connection_rows) {
    const std::string value = environment(variable);
    if (!value.empty()) flags.push_back({helm, kubectl, value, kubectl == "token" ? variable : ""});
  }
  const std::string groups = environment("HELM_KUBEASGROUPS");
  for (const std::string_view group : split(groups, ',')) {
    if (!group.empty()) flags.push_back({"kube-as-group", "as-group", std::string(group)});
  }
  if (is_one_of(lower(environment("HELM_KUBEINSECURE_SKIP_TLS_VERIFY")), {"true", "t", "1"}))
    flags.push_back({"kube-insecure-skip-tls-verify", "insecure-skip-tls-verify"});
  return flags;
}

std::string Kubectl::context() const {
  if (std::string given = environment("HELM_KUBECONTEXT"); !given.empty()) return given;
  return std::string(trim(run({"config", "current-context"}).output));
}

Outcome Kubectl::run(const Strings& arguments, std::string input) const {
  if (!programs_.has("kubectl")) {
    throw ToolError(
        "reading the cluster needs kubectl, but there is none on PATH. Install it: "
        "https://kubernetes.io/docs/tasks/tools/");
  }
  // A kuberc file could add flags of its own to our commands.
  Outcome outcome = programs_.run({.command = concat({{"kubectl"}, arguments, connection_flags()}),
                                   .input = std::move(input),
                                   .variables = {{"KUBERC", "off"}}});
  if (!outcome.succeeded() && is_no_answer(outcome))
    throw ToolError(say("cannot reach the cluster: {}", failure_of(outcome)));
  return outcome;
}

}  // namespace risk
