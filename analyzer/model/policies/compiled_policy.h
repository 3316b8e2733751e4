#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/cel/program.h"
#include "analyzer/kube/api/version.h"
#include "analyzer/kube/id.h"
#include "analyzer/yaml/node.h"

namespace risk {

constexpr std::string_view policy_kind = "ValidatingAdmissionPolicy";
constexpr std::string_view policy_binding_kind = "ValidatingAdmissionPolicyBinding";

inline bool is_policy_or_binding(const Id& id) {
  return id.is(groups::admission, policy_kind) || id.is(groups::admission, policy_binding_kind);
}

struct PolicyExpression {
  Node entry;  ///< The item of `validations`, or of another of the policy's lists.
  Node source;
  cel::Program program;
  std::optional<cel::Program> message;
};

/// The expressions of a ValidatingAdmissionPolicy.
struct CompiledPolicy {
  /// As the server compiles a stored policy, or with `as_new_in` a new one.
  explicit CompiledPolicy(const Node& spec, std::optional<KubeVersion> as_new_in = std::nullopt);

  std::vector<PolicyExpression> variables;
  std::vector<PolicyExpression> conditions;
  std::vector<PolicyExpression> validations;
  std::vector<PolicyExpression> annotations;
};

}  // namespace risk
