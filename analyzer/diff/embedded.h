#pragma once

#include <string_view>

#include "analyzer/yaml/node.h"

namespace risk {

/// Whether the name ends as that of a YAML, JSON, TOML, INI or properties file.
bool names_structured_file(std::string_view name);

/// Reads a file that is embedded in a string, by its name or else by its look.
/// Gives a missing Node for other text, and for a file that is broken or would lose content.
Node parse_embedded(std::string_view name, std::string_view text);

}  // namespace risk
