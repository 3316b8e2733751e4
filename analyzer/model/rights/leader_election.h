#pragma once

#include <optional>
#include <string>

#include "analyzer/model/rights/permissions.h"

namespace risk {

constexpr std::string_view lock_resources[] = {"leases", "configmaps", "endpoints"};

/// What a workload's flags and environment say about its leader election.
struct LeaderElection {
  Node at;                  ///< What turns it on.
  std::string ns;           ///< Where the lock is; empty if they do not say.
  bool takes_lease = true;  ///< False if they name another kind of lock.
};

std::optional<LeaderElection> leader_election(const Workload& workload);

/// Whether the rights allow the verb on the election's lock, if that is a "leases", "configmaps"
/// or "endpoints".
bool allows_on_lock(const Rights& rights, const LeaderElection& election, std::string_view verb,
                    std::string_view resource);

}  // namespace risk
