#pragma once

#include "analyzer/base/names.h"

namespace risk {

/// The question that a run answers.
enum class Purpose {
  upgrade,  ///< What does going from the old side to the new one break?
  verify,   ///< Is what runs what the manifest says, and healthy?
  scan,     ///< Does the release still work on another version of Kubernetes?
};

constexpr Names<Purpose, 3> purpose_names{{"upgrade", "verify", "scan"}};

inline std::optional<Purpose> parse_purpose(std::string_view text) {
  return purpose_names.parse(text);
}
inline std::string to_text(Purpose purpose) { return purpose_names.of(purpose); }

}  // namespace risk
