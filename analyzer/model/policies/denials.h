#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "analyzer/model/pods/pod_resources.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// A request that a ValidatingAdmissionPolicy denies.
struct Denial {
  /// Why it may pass all the same.
  enum class Doubt {
    none,
    labels,        ///< Of a Namespace that is not at hand.
    mutation,      ///< A mutating webhook or policy sees the request first.
    race,          ///< The upgrade changes the policy, its binding or its parameters before it.
    passed_before  ///< The old object breaks it too, and no snapshot shows that it is in force.
  };

  Id subject;
  Id policy;
  std::string_view operation;
  std::string message;  ///< The policy's own words.
  Doubt doubt = Doubt::none;
  bool is_unchanged = false;  ///< The object is only sent again.
};

/// What leaves some policy's decision open, and the names of those policies.
using OpenPolicies = std::map<std::string, std::set<std::string>>;

/// For the engine's own requests: `upgrade.derived<DeniedRequests>()`.
struct DeniedRequests {
  explicit DeniedRequests(const Upgrade& upgrade);

  std::vector<Denial> now;
  /// Those that pass now, but not once the policies that the upgrade brings are in force.
  std::vector<Denial> later;
  OpenPolicies open;
};

/// For the pods that controllers go on to create: `upgrade.derived<DeniedPods>()`.
struct DeniedPods {
  explicit DeniedPods(const Upgrade& upgrade);

  struct Refusal {
    const NewPods& pods;
    std::string kind;  ///< Pod, or the ReplicaSet or Job that would own the pods.
    Denial denial;
  };
  std::vector<Refusal> all;
  OpenPolicies open;
};

}  // namespace risk
