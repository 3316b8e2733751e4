#include "analyzer/cel/program.h"

#include <algorithm>

#include "analyzer/cel/checker.h"
#include "analyzer/cel/literals.h"
#include "analyzer/cel/parser.h"

namespace risk::cel {
namespace {

bool has_name(const Expression& expression, std::string_view name) {
  if (expression.is == Expression::Is::name) return expression.name == name;
  return std::ranges::any_of(expression.operands,
                             [&](const Expression& operand) { return has_name(operand, name); });
}

}  // namespace

Program::Program(std::string_view source, const Environment& environment) {
  try {
    Expression expression = parse(source, environment);
    check_types(expression, environment);
    check_literals(expression);
    expression_ = std::move(expression);
  } catch (const Invalid& invalid) {
    failure_ = Value::error(invalid.what());
  } catch (const Unsupported& unsupported) {
    failure_ = Value::unknown(unsupported.what());
  }
}

bool Program::names(std::string_view variable) const {
  return expression_ && has_name(*expression_, variable);
}

Value Program::evaluate(const Bindings& bindings, Budget& budget) const {
  if (expression_) return cel::evaluate(*expression_, bindings, budget);
  return failure_.is(Kind::unknown) ? failure_
                                    : Value::unknown("an expression that does not compile");
}

}  // namespace risk::cel
