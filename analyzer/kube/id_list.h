#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/kube/id.h"

namespace risk {

/// Appends those that the list does not have yet.
void add_ids(std::vector<Id>& list, const std::vector<Id>& more);

/// The ids with a regular verb that agrees with them: "Deployment a/b loses".
std::string ids_and_verb(const std::vector<Id>& ids, std::string_view verb);

}  // namespace risk
