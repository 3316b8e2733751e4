#pragma once

#include "analyzer/base/names.h"

namespace risk {

/// What fails the gate, from the most lenient to the strictest.
enum class FailOn { never, error, warning, note, change };

constexpr Names<FailOn, 5> fail_on_names{{"never", "error", "warning", "note", "change"}};

inline std::optional<FailOn> parse_fail_on(std::string_view text) {
  return fail_on_names.parse(text);
}
inline std::string to_text(FailOn fail_on) { return fail_on_names.of(fail_on); }

}  // namespace risk
