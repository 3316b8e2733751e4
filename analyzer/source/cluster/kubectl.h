#pragma once

#include <optional>

#include "analyzer/system/process.h"

namespace risk {

/// The user's kubectl, against the cluster and as the identity that Helm's HELM_KUBE* variables
/// name. Threads may share one.
class Kubectl {
 public:
  explicit Kubectl(const Programs& programs = installed_programs()) : programs_(programs) {}

  /// Throws a ToolError if kubectl is missing, or if it or the server fails to give an answer. A
  /// refusal is an answer.
  Outcome run(const Strings& arguments, std::string input = {}) const;

  /// The context that Helm uses. Empty if the kubeconfig names none.
  std::string context() const;

 private:
  const Programs& programs_;
};

/// A flag of Helm's that says how to reach the cluster, and kubectl's name for it.
struct ConnectionFlag {
  std::string_view helm;
  std::string_view kubectl;
  std::optional<std::string> value;  ///< Nothing for a switch.
  std::string_view variable;         ///< Where the value comes from, if it is secret.
};

/// Those that the HELM_KUBE* variables stand for.
std::vector<ConnectionFlag> connection_flags_in_force();

}  // namespace risk
