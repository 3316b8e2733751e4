#pragma once

#include "analyzer/cel/syntax.h"

namespace risk::cel {

/// What Kubernetes refuses beyond the language: a list or map literal of mixed types, and a literal
/// that its conversion or regular expression function cannot read. Takes a checked expression.
/// Throws Invalid or Unsupported.
void check_literals(const Expression& expression);

}  // namespace risk::cel
