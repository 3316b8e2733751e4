#pragma once

#include <string_view>

#include "analyzer/cel/syntax.h"

namespace risk::cel {

/// Throws Invalid or Unsupported. The result points into the environment's library.
Expression parse(std::string_view source, const Environment& environment);

}  // namespace risk::cel
