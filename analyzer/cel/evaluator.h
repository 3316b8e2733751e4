#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string_view>

#include "analyzer/cel/limits.h"
#include "analyzer/cel/syntax.h"

namespace risk::cel {

/// Gives the value of a variable. It is asked at each use, and only then.
using Bindings = std::function<std::optional<Value>(std::string_view name)>;

/// The cost that the expressions for one object may still run up.
struct Budget {
  std::uint64_t left = limits::object_cost;
};

/// An error and an unknown are results like any other. The expression need not be checked.
Value evaluate(const Expression& expression, const Bindings& bindings, Budget& budget);

}  // namespace risk::cel
