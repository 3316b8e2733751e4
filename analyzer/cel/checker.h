#pragma once

#include "analyzer/cel/syntax.h"

namespace risk::cel {

/// Gives each part its type, and each call the overloads that fit. Throws Invalid or Unsupported.
void check_types(Expression& expression, const Environment& environment);

}  // namespace risk::cel
