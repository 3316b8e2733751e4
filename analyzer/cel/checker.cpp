#include "analyzer/cel/checker.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/cel/limits.h"

namespace risk::cel {
namespace {

const Type& bool_type() {
  static const Type type("bool");
  return type;
}

Type optional_of(Type type) { return Type("optional_type", {std::move(type)}); }

bool is_loose(const Type& type) { return type.is_dyn() || type.variable_number(); }

bool may_be_null(const Type& type) {
  return !is_one_of(type.name(),
                    {"bool", "bytes", "double", "int", "list", "map", "string", "type", "uint"});
}

bool is_at_least_as_general(const Type& a, const Type& b) {
  if (is_loose(a) || is_loose(b)) return is_loose(a);
  if (a.parameters().empty() || a.name() != b.name()) return a == b;
  return std::ranges::equal(a.parameters(), b.parameters(), is_at_least_as_general);
}

const Type& most_general(const Type& a, const Type& b) {
  return is_at_least_as_general(a, b) ? a : b;
}

/// What the type variables stand for so far.
class Inference {
 public:
  Type fresh() {
    bound_.emplace_back();
    return Type::variable(bound_.size() - 1);
  }

  /// Whether each type fits its counterpart. Only then are the variables changed.
  bool unify(std::span<const Type> a, std::span<const Type> b) {
    undo_.clear();
    if (all_fit(a, b)) return true;
    for (auto at = undo_.rbegin(); at != undo_.rend(); ++at) bound_[at->first] = at->second;
    return false;
  }
  bool unify(const Type& a, const Type& b) { return unify({&a, 1}, {&b, 1}); }

  /// With `open_is_dyn`, a variable that stands for nothing becomes `dyn`.
  Type resolve(const Type& type, bool open_is_dyn = false) {
    if (!type.has_variables()) return type;
    const Visit visit(*this);
    if (const std::optional<std::size_t> number = type.variable_number()) {
      if (bound_[*number]) return resolve(*bound_[*number], open_is_dyn);
      return open_is_dyn ? Type() : type;
    }
    std::vector<Type> parameters;
    for (const Type& one : type.parameters()) parameters.push_back(resolve(one, open_is_dyn));
    return limited(Type(type.name(), std::move(parameters)));
  }

  static Type limited(Type type) {
    if (type.size() > limits::type_size) throw Unsupported("a type that is too large");
    return type;
  }

 private:
  /// Counts work and depth, both of which variables can multiply.
  struct Visit {
    explicit Visit(Inference& owner) : inference(owner) {
      if (++owner.steps_ > limits::check_steps || ++owner.depth_ > limits::type_size)
        throw Unsupported("a type that is too large");
    }
    ~Visit() { --inference.depth_; }
    Inference& inference;
  };

  bool all_fit(std::span<const Type> a, std::span<const Type> b) {
    return std::ranges::equal(a, b, [&](const Type& x, const Type& y) { return fits(x, y); });
  }

  bool fits(const Type& a, const Type& b) {
    const Visit visit(*this);
    if (const std::optional<std::size_t> number = b.variable_number()) {
      const bool was_bound = bound_[*number].has_value();
      if (a == b || bind(*number, a)) return true;
      if (was_bound) return false;
    }
    if (const std::optional<std::size_t> number = a.variable_number()) return bind(*number, b);
    if (a.is_dyn() || b.is_dyn()) return true;
    if (b.variable_number()) return false;
    if (a.is("null_type") || b.is("null_type")) return may_be_null(a) && may_be_null(b);
    if (a.parameters().empty()) return a == b;
    return a.name() == b.name() && all_fit(a.parameters(), b.parameters());
  }

  bool bind(std::size_t number, const Type& type) {
    const std::optional<Type> known = bound_[number];
    if (known && type == *known) return true;
    if (known && !fits(type, *known)) return false;
    const Type& general = known ? most_general(type, *known) : type;
    if (mentions(general, number)) return known.has_value();
    undo_.emplace_back(number, bound_[number]);
    bound_[number] = general;
    return true;
  }

  bool mentions(const Type& type, std::size_t variable) {
    if (!type.has_variables()) return false;
    const Visit visit(*this);
    if (const std::optional<std::size_t> number = type.variable_number())
      return *number == variable || (bound_[*number] && mentions(*bound_[*number], variable));
    return std::ranges::any_of(type.parameters(),
                               [&](const Type& one) { return mentions(one, variable); });
  }

  std::vector<std::optional<Type>> bound_;
  std::vector<std::pair<std::size_t, std::optional<Type>>> undo_;
  std::size_t steps_ = 0;
  std::size_t depth_ = 0;
};

/// A type of a signature, with the variables of one call.
Type instantiate(const Type& type, std::span<const Type> variables) {
  if (!type.has_variables()) return type;
  if (const std::optional<std::size_t> number = type.variable_number()) return variables[*number];
  std::vector<Type> parameters;
  for (const Type& one : type.parameters()) parameters.push_back(instantiate(one, variables));
  return Type(type.name(), std::move(parameters));
}

class TypeChecker {
 public:
  explicit TypeChecker(const Environment& environment) : environment_(environment) {}

  Type check(Expression& expression) {
    expression.type = Inference::limited(inference_.resolve(type_of(expression)));
    return expression.type;
  }

  void finish(Expression& expression) {
    expression.type = inference_.resolve(expression.type, true);
    for (Expression& operand : expression.operands) finish(operand);
  }

 private:
  Type type_of(Expression& expression) {
    switch (expression.is) {
      case Expression::Is::literal:
        return Type(expression.value.type_name());
      case Expression::Is::name:
        return variable(expression.name);
      case Expression::Is::select:
        return field(expression);
      case Expression::Is::presence:
        field(expression);
        return bool_type();
      case Expression::Is::call:
        return call(expression);
      case Expression::Is::conjunction:
      case Expression::Is::disjunction:
        for (Expression& operand : expression.operands) require(bool_type(), check(operand));
        return bool_type();
      case Expression::Is::conditional:
        return conditional(expression);
      case Expression::Is::list:
        return Type("list", {common_type(expression.operands, 0, 1)});
      case Expression::Is::map:
        return Type("map", {common_type(expression.operands, 0, 2),
                            common_type(expression.operands, 1, 2)});
      case Expression::Is::macro:
        break;
    }
    return macro(expression);
  }

  void require(const Type& wanted, const Type& found) {
    if (inference_.unify(found, wanted)) return;
    throw Invalid(say("expected {}, but found {}", inference_.resolve(wanted), found));
  }

  /// What an optional holds.
  Type content_of(const Type& optional) {
    const Type content = inference_.fresh();
    require(optional_of(content), optional);
    return inference_.resolve(content);
  }

  Type variable(const std::string& name) const {
    for (auto at = locals_.rbegin(); at != locals_.rend(); ++at) {
      if (at->first == name) return at->second;
    }
    const auto global = environment_.variables.find(name);
    if (global != environment_.variables.end()) return global->second;
    if (is_type_name(name)) return Type("type");
    if (is_one_of(name, {"google", "kubernetes"})) throw Unsupported("the name of a message type");
    throw Invalid(say("undeclared reference to {}", name));
  }

  Type field(Expression& select) {
    const Type operand = check(select.operands[0]);
    const bool is_chained = operand.is("optional_type");
    const Type& owner = is_chained ? operand.parameter(0) : operand;
    std::optional<Type> result = Type();
    if (owner.is("map")) {
      result = owner.parameter(1);
    } else if (owner.is_record()) {
      result = owner.field(select.name);
    } else if (is_loose(owner)) {
      inference_.unify(Type(), owner);
    } else {
      throw Invalid(say("{} has no fields, such as {}", owner, select.name));
    }
    if (!result) throw Invalid(say("undefined field {}", select.name));
    return is_chained || select.is_optional ? optional_of(*result) : *result;
  }

  Type call(Expression& expression) {
    std::vector<Type> arguments;
    for (Expression& operand : expression.operands) arguments.push_back(check(operand));
    std::optional<Type> result;
    bool is_declared = false;
    for (const Overload& overload : expression.overloads) {
      if (overload.since > environment_.minor) continue;
      is_declared = true;
      if (overload.is_method != expression.is_method) continue;
      const std::optional<Type> type = apply(overload, arguments);
      if (!type) continue;
      expression.fitting.push_back(&overload);
      result = !result || *result == *type ? *type : Type();
    }
    if (result) return *result;
    if (!is_declared) throw Invalid(say("undeclared reference to {}", expression.name));
    throw Invalid(say("no overload of {} takes {}", expression.name, list_of(arguments)));
  }

  std::optional<Type> apply(const Overload& overload, const std::vector<Type>& arguments) {
    if (!overload.result.has_variables() &&
        std::ranges::none_of(overload.parameters, &Type::has_variables)) {
      if (!inference_.unify(arguments, overload.parameters)) return std::nullopt;
      return overload.result;
    }
    const Type variables[] = {inference_.fresh(), inference_.fresh()};
    std::vector<Type> parameters;
    for (const Type& one : overload.parameters) parameters.push_back(instantiate(one, variables));
    if (!inference_.unify(arguments, parameters)) return std::nullopt;
    return inference_.resolve(instantiate(overload.result, variables));
  }

  Type conditional(Expression& expression) {
    require(bool_type(), check(expression.operands[0]));
    Type result = inference_.fresh();
    require(result, check(expression.operands[1]));
    require(result, check(expression.operands[2]));
    return result;
  }

  /// Of every `step`th operand.
  Type common_type(std::vector<Expression>& operands, std::size_t first, std::size_t step) {
    std::optional<Type> common;
    for (std::size_t i = first; i < operands.size(); i += step) {
      Type type = check(operands[i]);
      if (operands[i].is_omissible && !type.is_dyn()) type = content_of(type);
      if (common) type = inference_.unify(*common, type) ? most_general(*common, type) : Type();
      common = type;
    }
    return common ? *common : inference_.fresh();
  }

  /// The types of a key or index, and of the value there.
  std::pair<Type, Type> range_of(const Type& target, std::string_view macro) {
    if (target.is("list")) return {Type("int"), target.parameter(0)};
    if (target.is("map")) return {target.parameter(0), target.parameter(1)};
    if (!is_loose(target)) throw Invalid(say("{} cannot range over {}", macro, target));
    inference_.unify(Type(), target);
    return {};
  }

  Type macro(Expression& expression) {
    const Type target = check(expression.operands[0]);
    const auto [key, value] = expression.macro >= Macro::optional_map
                                  ? std::pair(Type(), content_of(target))
                                  : range_of(target, expression.name);
    const bool binds_both = expression.variables.size() == 2;
    const Type first = binds_both || target.is("map") ? key : value;
    locals_.emplace_back(expression.variables[0], first);
    if (binds_both) locals_.emplace_back(expression.variables[1], value);
    if (expression.operands.size() == 3) require(bool_type(), check(expression.operands[1]));
    Type body = check(expression.operands.back());
    locals_.resize(locals_.size() - expression.variables.size());

    switch (expression.macro) {
      case Macro::map:
        return Type("list", {body});
      case Macro::transform_map:
        return Type("map", {key, body});
      case Macro::transform_entries: {
        Type result("map", {inference_.fresh(), inference_.fresh()});
        require(result, body);
        return result;
      }
      case Macro::sort_by:
        return Type("list", {first});
      case Macro::optional_map:
        return optional_of(body);
      case Macro::optional_flat_map:
        content_of(body);
        return body;
      default:
        require(bool_type(), body);
        return expression.macro == Macro::filter ? Type("list", {first}) : bool_type();
    }
  }

  const Environment& environment_;
  Inference inference_;
  std::vector<std::pair<std::string_view, Type>> locals_;
};

}  // namespace

void check_types(Expression& expression, const Environment& environment) {
  TypeChecker checker(environment);
  checker.check(expression);
  checker.finish(expression);
}

}  // namespace risk::cel
