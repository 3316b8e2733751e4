#pragma once

#include <string_view>

namespace risk {

/// Whether the name of a flag, variable, key or port reads like the entry `meaning` of names.yaml.
/// That is a habit and no fact, so it proves nothing.
bool reads_as(std::string_view meaning, std::string_view name);

/// The text of names.yaml.
std::string_view names_file();

}  // namespace risk
