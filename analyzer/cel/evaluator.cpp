#include "analyzer/cel/evaluator.h"

#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/cel/cost.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

struct OutOfBudget {};

/// A list of scalars is told by its first item.
bool has_type(const Value& value, const Type& type) {
  if (type.is_dyn() || type.variable_number()) return true;
  if (value.type_name() != type.name()) return false;
  return !value.is(Kind::list) || value.items().empty() || value.items()[0].is_failure() ||
         !type.parameter(0).parameters().empty() || has_type(value.items()[0], type.parameter(0));
}

const Overload* overload_for(const Expression& call, Arguments arguments) {
  const auto takes = [&](const Overload& overload) {
    return overload.is_method == call.is_method &&
           std::ranges::equal(arguments, overload.parameters, has_type);
  };
  // The static type tells apart what the values do not, such as empty lists.
  for (const Overload* overload : call.fitting) {
    if (takes(*overload)) return overload;
  }
  const auto found = std::ranges::find_if(call.overloads, takes);
  return found == call.overloads.end() ? nullptr : &*found;
}

/// Whether the function is right about a list or map of which a part is unknown.
bool takes_partial_values(std::string_view name) {
  return is_one_of(name, {"_==_", "_!=_", "_in_", "_+_", "size", "dyn", "type", "optional.of",
                          "hasValue", "value"});
}

/// The first error, since that is certain; else the first unknown.
std::optional<Value> failure_among(std::span<const Value> values) {
  for (const Kind kind : {Kind::error, Kind::unknown}) {
    const auto found = std::ranges::find(values, kind, &Value::kind);
    if (found != values.end()) return *found;
  }
  return std::nullopt;
}

/// Kubernetes tolerates keys that the language forbids, and we take neither side.
Value checked_map(Value::Entries entries) {
  const std::size_t size = entries.size();
  const bool plain = std::ranges::all_of(entries, [](const auto& entry) {
    const Value& key = entry.first;
    return key.is(Kind::string) || key.is(Kind::boolean) ||
           (key.is_number() && !key.is(Kind::real));
  });
  Value map = Value::map(std::move(entries));
  if (map.is_failure() || (plain && map.keys().size() == size)) return map;
  return Value::unknown("a map with a repeated key, or a key of an unusual type");
}

Value merged_entries(std::span<const Value> maps) {
  Value::Entries entries;
  for (const Value& map : maps) {
    if (!map.is(Kind::map)) return no_such_overload();
    if (map.form() == Form::open) return Value::unknown(map.text());
    for (std::size_t i = 0; i < map.keys().size(); ++i)
      entries.emplace_back(map.keys()[i], map.items()[i]);
  }
  const std::size_t size = entries.size();
  Value merged = Value::map(std::move(entries));
  return merged.is_failure() || merged.keys().size() == size ? merged
                                                             : Value::error("a key is repeated");
}

class Evaluator {
 public:
  Evaluator(const Bindings& bindings, Budget& budget) : bindings_(bindings), budget_(budget) {}

  Value evaluate(const Expression& expression) {
    spend(1);
    switch (expression.is) {
      case Expression::Is::literal:
        return expression.value;
      case Expression::Is::name:
        return variable(expression.name);
      case Expression::Is::select:
        return select(evaluate(expression.operands[0]), expression.value, expression.is_optional);
      case Expression::Is::presence:
        return presence(evaluate(expression.operands[0]), expression.value);
      case Expression::Is::call:
        return call(expression);
      case Expression::Is::conjunction:
      case Expression::Is::disjunction:
        return junction(expression);
      case Expression::Is::conditional: {
        const Value condition = truth(expression.operands[0]);
        if (condition.is_failure()) return condition;
        return evaluate(expression.operands[condition.is_true() ? 1 : 2]);
      }
      case Expression::Is::list:
      case Expression::Is::map:
        return collection(expression);
      case Expression::Is::macro:
        break;
    }
    return macro(expression);
  }

 private:
  void spend(std::uint64_t cost) {
    if (cost > left_ || cost > budget_.left) throw OutOfBudget();
    left_ -= cost;
    budget_.left -= cost;
  }

  /// A boolean, an error or an unknown.
  Value truth(const Expression& expression) {
    const Value value = evaluate(expression);
    return value.is(Kind::boolean) || value.is_failure() ? value : no_such_overload();
  }

  Value variable(const std::string& name) const {
    for (auto at = locals_.rbegin(); at != locals_.rend(); ++at) {
      if (at->first == name) return at->second;
    }
    if (std::optional<Value> value = bindings_ ? bindings_(name) : std::nullopt) return *value;
    return is_type_name(name) ? Value::type(name) : Value::error(say("no such variable: {}", name));
  }

  static Value presence(const Value& owner, const Value& field) {
    const Value found = select(owner, field, true);
    return found.is_failure() ? found : Value::boolean(!found.items().empty());
  }

  Value junction(const Expression& expression) {
    Junction junction(expression.is == Expression::Is::disjunction);
    for (const Expression& operand : expression.operands) {
      if (junction.add(evaluate(operand))) break;
    }
    return junction.result();
  }

  Value call(const Expression& expression) {
    std::vector<Value> arguments;
    for (const Expression& operand : expression.operands) {
      arguments.push_back(evaluate(operand));
      // These two evaluate their argument only if the target is empty.
      if (arguments.size() > 1 || !is_one_of(expression.name, {"or", "orValue"})) continue;
      const Value& target = arguments[0];
      if (target.is_failure()) return target;
      if (target.is(Kind::optional) && !target.items().empty())
        return expression.name == "or" ? target : target.items()[0];
    }
    if (const std::optional<Value> failure = failure_among(arguments)) return *failure;
    if (is_one_of(expression.name, {"_[_]", "_[?_]"})) {
      // The language takes any number as an index, whatever the checker allows.
      spend(arguments[1].weight() / 10);
      return select(arguments[0], arguments[1], expression.name == "_[?_]");
    }
    const Overload* overload = overload_for(expression, arguments);
    if (overload == nullptr) return no_such_overload();
    for (const Value& argument : arguments) {
      const std::optional<Value> unknown = argument.unknown_part();
      if (unknown && !takes_partial_values(expression.name)) return *unknown;
    }
    spend(actual_cost(*overload, arguments));
    Value result = overload->call(arguments);
    if (overload->price != Price::unit) spend(result.items().size() + result.text().size() / 10);
    return result;
  }

  Value collection(const Expression& expression) {
    const bool is_map = expression.is == Expression::Is::map;
    spend(is_map ? map_literal_cost : list_literal_cost);
    std::vector<Value> values;
    for (const Expression& operand : expression.operands) {
      const Value value = evaluate(operand);
      if (!operand.is_omissible || value.is_failure()) {
        values.push_back(value);
      } else if (!value.is(Kind::optional)) {
        return no_such_overload();
      } else if (!value.items().empty()) {
        values.push_back(value.items()[0]);
      } else if (is_map) {
        values.pop_back();
      }
    }
    if (const std::optional<Value> failure = failure_among(values)) return *failure;
    if (!is_map) return Value::list(std::move(values));
    Value::Entries entries;
    for (std::size_t i = 0; i < values.size(); i += 2) {
      spend(values[i].weight() / 10);
      entries.emplace_back(values[i], values[i + 1]);
    }
    return checked_map(std::move(entries));
  }

  Value macro(const Expression& expression) {
    const Value target = evaluate(expression.operands[0]);
    if (target.is_failure()) return target;
    if (target.form() == Form::open) return Value::unknown(target.text());
    const bool wants_optional = expression.macro >= Macro::optional_map;
    if (wants_optional ? !target.is(Kind::optional)
                       : !target.is(Kind::list) && !target.is(Kind::map))
      return no_such_overload();
    for (const std::string& name : expression.variables) locals_.emplace_back(name, Value());
    Value result = wants_optional                      ? map_optional(expression, target)
                   : expression.macro <= Macro::exists ? quantify(expression, target)
                                                       : gather(expression, target);
    locals_.resize(locals_.size() - expression.variables.size());
    return result;
  }

  /// Gives the macro's variables the values of one round, and returns the first of them.
  Value bind(const Expression& macro, const Value& target, std::size_t index) {
    spend(round_cost(macro.macro));
    const bool binds_both = macro.variables.size() == 2;
    Value first = target.is(Kind::map) ? target.keys()[index]
                  : binds_both         ? Value::integer(static_cast<std::int64_t>(index))
                                       : target.items()[index];
    locals_[locals_.size() - macro.variables.size()].second = first;
    if (binds_both) locals_.back().second = target.items()[index];
    return first;
  }

  Value map_optional(const Expression& macro, const Value& target) {
    if (target.items().empty()) return target;
    bind(macro, target, 0);
    const Value body = evaluate(macro.operands[1]);
    return macro.macro == Macro::optional_map && !body.is_failure() ? Value::optional(body) : body;
  }

  Value quantify(const Expression& macro, const Value& target) {
    Junction junction(macro.macro == Macro::exists);
    for (std::size_t i = 0; i < target.items().size(); ++i) {
      bind(macro, target, i);
      if (junction.add(evaluate(macro.operands[1]))) break;
    }
    return junction.result();
  }

  /// The macros that visit every item.
  Value gather(const Expression& macro, const Value& target) {
    const bool only_tests = macro.macro == Macro::exists_one || macro.macro == Macro::filter;
    const bool tests = only_tests || macro.operands.size() == 3;
    std::vector<Value> kept;
    std::vector<Value> results;
    for (std::size_t i = 0; i < target.items().size(); ++i) {
      const Value item = bind(macro, target, i);
      const Value passes = tests ? truth(macro.operands[1]) : Value::boolean(true);
      if (passes.is_false()) continue;
      kept.push_back(item);
      results.push_back(only_tests || passes.is_failure() ? passes
                                                          : evaluate(macro.operands.back()));
      if (results.back().is(Kind::error)) break;
    }
    if (const std::optional<Value> failure = failure_among(results)) return *failure;
    if (macro.macro == Macro::exists_one) return Value::boolean(kept.size() == 1);
    if (macro.macro == Macro::filter) return Value::list(std::move(kept));
    if (macro.macro == Macro::map) return Value::list(std::move(results));
    if (macro.macro == Macro::transform_map) {
      Value::Entries entries;
      for (std::size_t i = 0; i < kept.size(); ++i) entries.emplace_back(kept[i], results[i]);
      return Value::map(std::move(entries));
    }
    for (const Value& result : results) spend(result.keys().size() + result.weight() / 10);
    return macro.macro == Macro::sort_by ? sorted_by(kept, results) : merged_entries(results);
  }

  const Bindings& bindings_;
  Budget& budget_;
  std::uint64_t left_ = limits::expression_cost;
  std::vector<std::pair<std::string_view, Value>> locals_;
};

}  // namespace

Value evaluate(const Expression& expression, const Bindings& bindings, Budget& budget) {
  try {
    return Evaluator(bindings, budget).evaluate(expression);
  } catch (const OutOfBudget&) {
    return too_costly();
  }
}

}  // namespace risk::cel
