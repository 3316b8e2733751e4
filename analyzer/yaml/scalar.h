#pragma once

#include <optional>
#include <string_view>

#include "analyzer/yaml/node.h"

namespace risk {

/// Types an unquoted scalar as Helm does, which is YAML 1.1 without dates and base 60.
/// Gives nothing for infinity and NaN, which JSON cannot hold.
std::optional<Node> plain_scalar(std::string_view text, int line);

/// Whether `plain_scalar` might give anything but a string; a quick test of the first character.
bool may_be_typed(std::string_view text);

}  // namespace risk
