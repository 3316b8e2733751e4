#pragma once

#include <span>
#include <string>
#include <vector>

#include "analyzer/base/text.h"
#include "analyzer/model/workload.h"

namespace risk {

/// "claim a" or "claims a and b".
inline std::string name_claims(std::span<const Id> claims) {
  Strings names;
  for (const Id& claim : claims) names.push_back(claim.name);
  return say("{} {}", claims.size() == 1 ? "claim" : "claims", list_words(names, 3));
}

inline std::vector<Id> ids_of(std::span<const Workload* const> workloads) {
  std::vector<Id> ids;
  for (const Workload* workload : workloads) ids.push_back(workload->id());
  return ids;
}

}  // namespace risk
