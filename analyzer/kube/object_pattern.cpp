#include "analyzer/kube/object_pattern.h"

#include <algorithm>

#include "analyzer/base/text.h"

namespace risk {

bool is_object_pattern(std::string_view pattern) {
  const auto parts = split(pattern, '/');
  const bool all_filled = std::find(parts.begin(), parts.end(), "") == parts.end();
  return pattern == "*" || (all_filled && (parts.size() == 2 || parts.size() == 3));
}

bool object_matches(std::string_view pattern, std::string_view kind, std::string_view ns,
                    std::string_view name) {
  // Part by part, or `Secret/tls-*` would take in every Secret of the namespace tls-system.
  const auto parts = split(pattern, '/');
  return glob_match(parts.front(), kind) && glob_match(parts.back(), name) &&
         (parts.size() < 3 || glob_match(parts[1], ns));
}

}  // namespace risk
