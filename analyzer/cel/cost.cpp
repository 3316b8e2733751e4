#include "analyzer/cel/cost.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/names.h"

namespace risk::cel {
namespace {

using Count = std::uint64_t;
constexpr Count boundless = std::numeric_limits<Count>::max();

Count scaled(Count count, double factor) {
  const double result = std::ceil(static_cast<double>(count) * factor);
  return result >= static_cast<double>(boundless) ? boundless : static_cast<Count>(result);
}

Count scan_cost(Count size) { return scaled(size, 0.1); }

struct CallSizes {
  std::array<Count, 4> arguments{};
  Count item = 0;            ///< Of the first argument's items, if they are text.
  Count replaced_least = 0;  ///< How long the text is at least that `replace` looks for.
};

struct Quote {
  Count cost = 1;
  std::optional<Count> size;  ///< Of the result.
};

Count replaced_size(const CallSizes& sizes) {
  const Count text = sizes.arguments[0];
  const Count replacement = sizes.arguments[2];
  if (sizes.replaced_least == 0)
    return cost_sum(cost_product(cost_sum(text, 1), replacement), text);
  if (replacement <= sizes.replaced_least) return text;
  return cost_product((text - 1) / sizes.replaced_least + 1, text == 0 ? 0 : replacement);
}

Quote quote(Price price, const CallSizes& sizes) {
  const Count first = sizes.arguments[0];
  const Count second = sizes.arguments[1];
  const Count search = cost_product(scan_cost(cost_sum(first, 1)), scaled(second, 0.25));
  switch (price) {
    case Price::unit:
    case Price::index:
      return {};
    case Price::unchanged:
      return {1, first};
    case Price::scan:
      return {scan_cost(first)};
    case Price::scan_last:
      return {scan_cost(second)};
    case Price::rewrite:
      return {scan_cost(first), first};
    case Price::to_bytes:
      return {scan_cost(first), cost_product(first, 4)};
    case Price::quote:
      return {scan_cost(first), cost_sum(cost_product(first, 2), 2)};
    case Price::comparison:
      return {scan_cost(std::min(first, second))};
    case Price::concatenation:
      return {scan_cost(cost_sum(first, second)), cost_sum(first, second)};
    case Price::append:
      return {1, cost_sum(first, second)};
    case Price::membership:
      return {second};
    case Price::traversal:
      return {cost_product(first, cost_sum(1, scan_cost(sizes.item)))};
    case Price::containment:
      return {cost_product(scan_cost(first), scan_cost(second))};
    case Price::match:
      return {search};
    case Price::find:
      return {search, first};
    case Price::split:
      return {scaled(first, 0.2), first};
    case Price::replace:
      return {scaled(first, 0.2), replaced_size(sizes)};
    case Price::join: {
      const Count size = cost_sum(cost_product(first, sizes.item),
                                  cost_product(second, first > 0 ? first - 1 : 0));
      return {scan_cost(size), size};
    }
    case Price::pairs:
      return {cost_sum(cost_product(first, second), 1)};
    case Price::pairs_twice:
      return {cost_sum(scaled(cost_product(first, second), 2), 1)};
    case Price::validation:
      return {cost_product(scan_cost(second), 32)};
    case Price::copy:
      return {cost_sum(first, 1 + list_literal_cost), first};
    case Price::part:
      return {1 + list_literal_cost, 0};
    case Price::sort:
      break;
  }
  const Count square = cost_product(first, first);
  return {cost_sum(scaled(square, 2), 1 + list_literal_cost), square};
}

/// The steps from a variable to a part of it. The API server appends to Go slices, so two paths
/// with spare room share their last step, and the later overwrites it. Its estimates depend on
/// that.
class Trail {
 public:
  Trail then(std::string_view step) const {
    Trail next = *this;
    if (!steps_ || size_ == steps_->size()) {
      next.steps_ = std::make_shared<std::vector<std::string_view>>(std::max<Count>(1, 2 * size_));
      if (steps_) std::copy_n(steps_->begin(), size_, next.steps_->begin());
    }
    (*next.steps_)[next.size_++] = step;
    return next;
  }

  /// The first step is taken for the root, whatever it is.
  std::optional<Count> bound_in(const Type& root, std::string_view last_step = {}) const {
    if (size_ == 0) return std::nullopt;
    std::optional<Type> type = root;
    for (std::size_t i = 1; i < size_ && type; ++i) type = step_into(*type, (*steps_)[i]);
    if (type && !last_step.empty()) type = step_into(*type, last_step);
    return type ? std::optional(type->bound()) : std::nullopt;
  }

 private:
  static std::optional<Type> step_into(const Type& type, std::string_view step) {
    if (type.is_record()) return is_reserved(step) ? std::nullopt : type.field(step);
    if (step == "@keys" && type.is("map")) return type.parameter(0);
    if (!is_one_of(step, {"@items", "@values"}) || type.parameters().empty()) return std::nullopt;
    return type.parameters().back();
  }

  std::shared_ptr<std::vector<std::string_view>> steps_;
  std::size_t size_ = 0;
};

/// The sizes within a list or map that the expression builds.
struct EntrySizes {
  bool is_list = true;
  Count key = 1;
  Count value = 0;
};

std::optional<EntrySizes> widest(std::optional<EntrySizes> a, std::optional<EntrySizes> b) {
  if (!a || !b) return std::nullopt;
  return EntrySizes{a->is_list, std::max(a->key, b->key), std::max(a->value, b->value)};
}

struct Estimate {
  Count cost = 0;
  Trail trail;
  std::optional<Count> size;
  std::optional<Count> fallback_size;  ///< For when neither the trail nor the type tells.
  std::optional<EntrySizes> entries;
};

bool has_fixed_size(const Type& type) {
  if (type.is("optional_type")) return has_fixed_size(type.parameter(0));
  return is_one_of(type.name(), {"bool", "double", "int", "uint", "google.protobuf.Duration",
                                 "google.protobuf.Timestamp"});
}

bool is_text(const Type& type) { return type.is("string") || type.is("bytes"); }

class Estimator {
 public:
  explicit Estimator(const Type& root) : root_(root) {}

  Estimate estimate(const Expression& expression) {
    switch (expression.is) {
      case Expression::Is::literal:
        return {.size = literal_size(expression.value)};
      case Expression::Is::name:
        return variable(expression.name);
      case Expression::Is::select:
      case Expression::Is::presence:
        return field(expression);
      case Expression::Is::call:
        return call(expression);
      case Expression::Is::conditional:
        return conditional(expression);
      case Expression::Is::macro:
        return macro(expression);
      default:
        return sum_of_operands(expression);
    }
  }

 private:
  static Count literal_size(const Value& value) {
    if (value.is(Kind::string)) return count_characters(value.text());
    return value.is(Kind::bytes) ? value.text().size() : 1;
  }

  Count size_of(const Estimate& estimate, const Type& type) const {
    if (estimate.size) return *estimate.size;
    if (const std::optional<Count> bound = estimate.trail.bound_in(root_)) return *bound;
    return has_fixed_size(type) ? 1 : estimate.fallback_size.value_or(boundless);
  }

  /// With its size as it is now, before a later trail can change it.
  Estimate sized(const Expression& expression) {
    Estimate result = estimate(expression);
    result.size = size_of(result, expression.type);
    return result;
  }

  Estimate variable(std::string_view name) const {
    for (auto at = locals_.rbegin(); at != locals_.rend(); ++at) {
      if (at->first == name) return at->second;
    }
    return {.cost = 1, .trail = Trail().then(name)};
  }

  Estimate field(const Expression& select) {
    const Estimate owner = estimate(select.operands[0]);
    if (select.is == Expression::Is::presence) return {.cost = owner.cost};
    if (select.is_optional) return {.cost = cost_sum(owner.cost, 1)};
    const Type& type = select.operands[0].type;
    return {.cost = cost_sum(owner.cost, type.is("map") || type.is_record() ? 1 : 0),
            .trail = owner.trail.then(select.name)};
  }

  Estimate conditional(const Expression& expression) {
    const Count condition = estimate(expression.operands[0]).cost;
    const Estimate a = sized(expression.operands[1]);
    const Estimate b = sized(expression.operands[2]);
    return {.cost = cost_sum(condition, std::max(a.cost, b.cost)),
            .size = std::max(a.size, b.size),
            .entries = widest(a.entries, b.entries)};
  }

  /// Of `&&`, `||` and the literals of lists and maps.
  Estimate sum_of_operands(const Expression& expression) {
    const bool is_map = expression.is == Expression::Is::map;
    Estimate sum;
    EntrySizes entries{.is_list = !is_map, .key = is_map ? 0U : 1U};
    for (std::size_t i = 0; i < expression.operands.size(); ++i) {
      const Estimate operand = sized(expression.operands[i]);
      sum.cost = cost_sum(sum.cost, operand.cost);
      Count& most = is_map && i % 2 == 0 ? entries.key : entries.value;
      most = std::max(most, *operand.size);
    }
    if (!is_map && expression.is != Expression::Is::list) return sum;
    return {.cost = cost_sum(sum.cost, is_map ? map_literal_cost : list_literal_cost),
            .size = expression.operands.size() / (is_map ? 2 : 1),
            .entries = entries};
  }

  Estimate call(const Expression& expression) {
    const std::vector<Expression>& operands = expression.operands;
    std::vector<Estimate> parts(operands.size());
    CallSizes sizes;
    Estimate result;
    for (std::size_t step = 0; step < operands.size(); ++step) {
      // A method's target comes last.
      const std::size_t i = (step + (expression.is_method ? 1 : 0)) % operands.size();
      parts[i] = sized(operands[i]);
      sizes.arguments.at(i) = *parts[i].size;
      result.cost = cost_sum(result.cost, parts[i].cost);
    }
    if (!operands.empty() && operands[0].type.is("list") && is_text(operands[0].type.parameter(0)))
      sizes.item = parts[0].trail.bound_in(root_, "@items").value_or(boundless);
    if (operands.size() > 1 && operands[1].is == Expression::Is::literal)
      sizes.replaced_least = sizes.arguments[1];

    Count dearest = 0;
    for (const Overload* overload : expression.fitting) {
      Price price = overload->price;
      if (price == Price::traversal && !operands[0].type.is("list")) price = Price::scan;
      if (price == Price::comparison && is_compared_at_once(expression)) price = Price::unit;
      const Quote one = quote(price, sizes);
      dearest = std::max(dearest, one.cost);
      result.size = std::max(result.size, one.size);
      if (price == Price::unchanged) result.entries = parts[0].entries;
      if (price == Price::append) result.entries = widest(parts[0].entries, parts[1].entries);
      if (price == Price::split && operands.size() == 3 && operands[2].value.is(Kind::integer))
        result.size = operands[2].value.as_unsigned();
      if (price != Price::index || expression.name != "_[_]") continue;
      if (overload->parameters[0].is("optional_type")) continue;
      result.trail = parts[0].trail.then(overload->parameters[0].is("list") ? "@items" : "@values");
      if (parts[0].entries) result.size = parts[0].entries->value;
    }
    result.cost = cost_sum(result.cost, dearest);
    return result;
  }

  static bool is_compared_at_once(const Expression& call) {
    const Type& type = call.operands[0].type;
    return call.name == "_==_" && type == call.operands[1].type &&
           (type.name().starts_with("net.") || type.name().starts_with("kubernetes."));
  }

  void bind(const Expression& macro, const Estimate& target) {
    const bool is_list =
        target.entries ? target.entries->is_list : macro.operands[0].type.is("list");
    const auto push = [&](std::size_t index, std::string_view step, Count EntrySizes::*size) {
      Estimate local{.cost = 1, .trail = target.trail.then(step)};
      if (target.entries) local.fallback_size = *target.entries.*size;
      locals_.emplace_back(macro.variables[index], local);
    };
    if (macro.macro >= Macro::sort_by) {
      // The server expands these into other macros. Nothing is lower than no size at all.
      locals_.emplace_back(macro.variables[0], Estimate{.cost = 1, .size = 0});
    } else if (macro.variables.size() == 2) {
      push(0, is_list ? "@indices" : "@keys", &EntrySizes::key);
      push(1, is_list ? "@items" : "@values", &EntrySizes::value);
    } else {
      push(0, is_list ? "@items" : "@keys", is_list ? &EntrySizes::value : &EntrySizes::key);
    }
  }

  Estimate macro(const Expression& expression) {
    const Estimate target = estimate(expression.operands[0]);
    bind(expression, target);
    Count round = round_cost(expression.macro);
    Estimate body;
    for (const Expression& operand : std::span(expression.operands).subspan(1)) {
      body = sized(operand);
      round = cost_sum(round, body.cost);
    }
    if (expression.macro == Macro::filter)
      body.size = size_of(locals_.back().second, expression.type.parameter(0));
    locals_.resize(locals_.size() - expression.variables.size());

    const Count rounds =
        expression.macro >= Macro::optional_map ? 1 : size_of(target, expression.operands[0].type);
    Estimate result{.cost = cost_sum(target.cost, cost_sum(cost_product(rounds, round), 1))};
    if (expression.macro == Macro::exists_one) result.cost = cost_sum(result.cost, 1);
    if (expression.macro <= Macro::exists_one) return result;
    result.size = rounds;
    const bool is_list = expression.type.is("list");
    if (is_list) result.entries = EntrySizes{.value = body.size.value_or(0)};
    result.cost =
        cost_sum(result.cost, expression.type.is("map") ? map_literal_cost : list_literal_cost);
    return result;
  }

  const Type& root_;
  std::vector<std::pair<std::string_view, Estimate>> locals_;
};

}  // namespace

std::uint64_t round_cost(Macro macro) {
  // In the order of Macro.
  constexpr Count costs[] = {3, 4, 2, 13, 12, 3, 2, 12, 0, 0};
  return costs[static_cast<std::size_t>(macro)];
}

std::uint64_t actual_cost(const Overload& overload, Arguments arguments) {
  CallSizes sizes;
  Count weight = 0;
  for (std::size_t i = 0; i < arguments.size(); ++i) {
    const Value& argument = arguments[i];
    sizes.arguments.at(i) = std::max(argument.items().size(), argument.text().size());
    weight += argument.weight();
  }
  Price price = overload.price;
  // These look no deeper than a string's bytes.
  if (price == Price::unit || price == Price::index || price == Price::unchanged) {
    weight = 0;
    for (const Value& argument : arguments)
      weight += argument.is(Kind::string) ? argument.weight() : 0;
  }
  if (price == Price::comparison) weight = std::min(arguments[0].weight(), arguments[1].weight());
  if (price == Price::pairs || price == Price::pairs_twice || price == Price::sort)
    weight *= std::max<Count>(1, std::min(sizes.arguments[0], arguments.back().items().size()));
  if (overload.name == "matches") price = Price::match;
  return std::max(quote(price, sizes).cost, weight / 10);
}

std::uint64_t estimated_cost(const Expression& expression, const Type& root) {
  return Estimator(root).estimate(expression).cost;
}

std::uint64_t cost_sum(std::uint64_t a, std::uint64_t b) {
  return a > boundless - b ? boundless : a + b;
}

std::uint64_t cost_product(std::uint64_t a, std::uint64_t b) {
  return b != 0 && a > boundless / b ? boundless : a * b;
}

}  // namespace risk::cel
