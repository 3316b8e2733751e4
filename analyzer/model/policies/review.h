#pragma once

#include <map>
#include <optional>
#include <string>

#include "analyzer/model/custom/admission.h"
#include "analyzer/model/policies/compiled_policy.h"

namespace risk {

/// One request, as the policies see it. Its objects are converted when an expression first needs
/// them.
struct Review {
  AdmissionRequest request;
  Id id;
  Node object;      ///< Missing in a deletion.
  Node old_object;  ///< Missing in a creation.
  const Object* crd = nullptr;
  const Object* space = nullptr;  ///< Its Namespace, if that is known.
  /// False if a secret that differs between the two may be just the random output of a render.
  bool compares_secrets = true;
  mutable std::map<std::string, cel::Value> converted;
};

struct Decision {
  /// From the least to the most grave.
  enum class Is { allows, unknown, denies };

  Is is = Is::allows;
  std::string text;  ///< The policy's words for a denial; for an unknown, its cause as a noun.
};

/// What a policy is evaluated with, beside the request.
struct PolicyCall {
  const CompiledPolicy& policy;
  bool fails_closed = true;
  bool enforces = true;      ///< False if the binding only warns or audits.
  std::string_view version;  ///< In which the policy asks for the objects.
  const Object* params = nullptr;
  const Object* params_crd = nullptr;
};

Decision decide(const Review& review, const PolicyCall& call);

}  // namespace risk
