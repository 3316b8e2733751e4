#pragma once

#include <string_view>

#include "analyzer/model/policies/review.h"

namespace risk {

struct PolicyMatch {
  /// From the least to the most sure. The two between rest on labels that we cannot see.
  enum class Is { no, unlikely, likely, yes };

  Is is = Is::no;
  std::string_view version;  ///< In which the rule that matches lists the resource.
};

/// For a policy's `matchConstraints`, or a binding's `matchResources`.
PolicyMatch match_resources(const Node& criteria, const Review& review);

}  // namespace risk
