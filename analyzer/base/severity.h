#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace risk {

enum class Severity {
  note,     ///< Worth knowing. A routine upgrade has notes at most.
  warning,  ///< Harm is likely, but depends on something that the inputs do not show.
  error,    ///< The inputs show a rejection, lost data, or the end of something that works now.
};

std::string to_text(Severity severity);
std::optional<Severity> parse_severity(std::string_view text);

}  // namespace risk
