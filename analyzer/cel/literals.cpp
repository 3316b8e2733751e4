#include "analyzer/cel/literals.h"

#include "analyzer/base/text.h"
#include "analyzer/cel/evaluator.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

const Type& item_type(const Expression& item) {
  const bool unwraps = item.is_omissible && item.type.is("optional_type");
  return unwraps ? item.type.parameter(0) : item.type;
}

void check_one_type(const Expression& collection) {
  const std::size_t step = collection.is == Expression::Is::map ? 2 : 1;
  for (std::size_t i = step; i < collection.operands.size(); ++i) {
    const Type& first = item_type(collection.operands[i % step]);
    const Type& other = item_type(collection.operands[i]);
    if (first != other) throw Invalid(say("a literal mixes {} and {}", first, other));
  }
}

void check_literal_arguments(const Expression& call) {
  if (call.operands.empty()) return;
  const bool is_search = is_one_of(call.name, {"matches", "find", "findAll"});
  const Expression& literal = call.operands[is_search ? 1 : 0];
  if (literal.is != Expression::Is::literal) return;
  Value outcome;
  if (is_search) outcome = check_regex(literal.value.text());
  if (is_one_of(call.name, {"bool", "double", "duration", "int", "string", "timestamp", "uint"})) {
    Budget budget;
    outcome = evaluate(call, {}, budget);
  }
  if (outcome.is(Kind::error))
    throw Invalid(say("invalid argument of {}: {}", call.name, outcome.text()));
}

void check_part(const Expression& expression, bool may_mix) {
  if (expression.is_backquoted) throw Unsupported("a field name in backquotes");
  if (expression.is == Expression::Is::call) {
    check_literal_arguments(expression);
    may_mix |= expression.name == "format";
  }
  if (!may_mix && (expression.is == Expression::Is::list || expression.is == Expression::Is::map))
    check_one_type(expression);
  for (const Expression& operand : expression.operands) check_part(operand, may_mix);
}

}  // namespace

void check_literals(const Expression& expression) { check_part(expression, false); }

}  // namespace risk::cel
