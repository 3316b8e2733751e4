#pragma once

#include <string_view>

#include "analyzer/yaml/node.h"

namespace risk {

/// A missing Node if the text is not TOML in ASCII. Dates and times become strings.
Node parse_toml(std::string_view text);

}  // namespace risk
