#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "analyzer/cel/evaluator.h"

namespace risk::cel {

/// An expression, compiled as the API server compiles it.
class Program {
 public:
  /// The environment's library must outlive it.
  Program(std::string_view source, const Environment& environment);

  /// Why the API server does not compile it; empty if it does, or if we cannot tell.
  std::string_view fault() const { return failure_.is(Kind::error) ? failure_.text() : ""; }
  /// Null if it is invalid or not supported.
  const Expression* expression() const { return expression_ ? &*expression_ : nullptr; }
  bool names(std::string_view variable) const;

  /// Unknown if it did not compile: a cluster that holds it has compiled it.
  Value evaluate(const Bindings& bindings, Budget& budget) const;

 private:
  std::optional<Expression> expression_;
  Value failure_;
};

}  // namespace risk::cel
