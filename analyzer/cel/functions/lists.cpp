#include <algorithm>
#include <numeric>

#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/cel/limits.h"

namespace risk::cel {
namespace {

bool holds(std::span<const Value> items, const Value& wanted) {
  return std::ranges::any_of(items,
                             [&](const Value& item) { return equals(item, wanted).is_true(); });
}

bool holds_all(const Value& list, const Value& wanted) {
  return std::ranges::all_of(wanted.items(),
                             [&](const Value& item) { return holds(list.items(), item); });
}

Value intersects(Arguments arguments) {
  return Value::boolean(std::ranges::any_of(
      arguments[0].items(), [&](const Value& item) { return holds(arguments[1].items(), item); }));
}

Value is_sorted(Arguments arguments) {
  const std::span<const Value> items = arguments[0].items();
  for (std::size_t i = 1; i < items.size(); ++i) {
    if (compare(items[i - 1], items[i]).as_integer() > 0) return Value::boolean(false);
  }
  return Value::boolean(true);
}

template <int sign>
Value extreme(Arguments arguments) {
  const std::span<const Value> items = arguments[0].items();
  if (items.empty()) return Value::error("an empty list has no least or greatest item");
  const Value* best = items.data();
  for (const Value& item : items) {
    if (compare(item, *best).as_integer() == sign) best = &item;
  }
  return *best;
}

template <Kind kind>
Value sum(Arguments arguments) {
  std::int64_t whole = 0;
  std::uint64_t natural = 0;
  double real = 0;
  for (const Value& item : arguments[0].items()) {
    if (!item.is(kind)) return no_such_overload();
    if (kind == Kind::real) {
      real += item.as_real();
    } else if (kind == Kind::unsigned_integer
                   ? __builtin_add_overflow(natural, item.as_unsigned(), &natural)
                   : __builtin_add_overflow(whole, item.as_integer(), &whole)) {
      return Value::error("integer overflow");
    }
  }
  if (kind == Kind::real) return Value::real(real);
  if (kind == Kind::unsigned_integer) return Value::unsigned_integer(natural);
  return kind == Kind::duration ? Value::duration(whole) : Value::integer(whole);
}

template <bool from_end>
Value index_in_list(Arguments arguments) {
  const std::span<const Value> items = arguments[0].items();
  for (std::size_t step = 0; step < items.size(); ++step) {
    const std::size_t i = from_end ? items.size() - 1 - step : step;
    if (equals(items[i], arguments[1]).is_true())
      return Value::integer(static_cast<std::int64_t>(i));
  }
  return Value::integer(-1);
}

Value slice(Arguments arguments) {
  const std::span<const Value> items = arguments[0].items();
  const std::int64_t start = arguments[1].as_integer();
  const std::int64_t end = arguments[2].as_integer();
  if (start < 0 || start > end || end > std::ssize(items)) return Value::error("invalid slice");
  return Value::list({items.begin() + start, items.begin() + end});
}

void flatten_into(std::vector<Value>& flat, const Value& list, std::int64_t depth) {
  for (const Value& item : list.items()) {
    if (flat.size() > limits::expression_cost) return;
    if (item.is(Kind::list) && depth > 0) {
      flatten_into(flat, item, depth - 1);
    } else {
      flat.push_back(item);
    }
  }
}

Value flatten(Arguments arguments) {
  const std::int64_t depth = arguments.size() > 1 ? arguments[1].as_integer() : 1;
  if (depth < 0) return Value::error("the depth must not be negative");
  std::vector<Value> flat;
  flatten_into(flat, arguments[0], depth);
  return flat.size() > limits::expression_cost ? too_costly() : Value::list(std::move(flat));
}

Value range(Arguments arguments) {
  if (arguments[0].as_real() > limits::expression_cost) return too_costly();
  std::vector<Value> numbers;
  for (std::int64_t i = 0; i < arguments[0].as_integer(); ++i) numbers.push_back(Value::integer(i));
  return Value::list(std::move(numbers));
}

Value distinct(Arguments arguments) {
  std::vector<Value> kept;
  for (const Value& item : arguments[0].items()) {
    if (!holds(kept, item)) kept.push_back(item);
  }
  return Value::list(std::move(kept));
}

constexpr std::string_view ordered_types[] = {"int",      "uint",      "double", "bool",
                                              "duration", "timestamp", "string", "bytes"};

void add_sets(Library& library) {
  library.add(
      "sets.contains(list(T), list(T)) -> bool",
      [](Arguments a) { return Value::boolean(holds_all(a[0], a[1])); }, Price::pairs);
  library.add(
      "sets.equivalent(list(T), list(T)) -> bool",
      [](Arguments a) { return Value::boolean(holds_all(a[0], a[1]) && holds_all(a[1], a[0])); },
      Price::pairs_twice);
  library.add("sets.intersects(list(T), list(T)) -> bool", intersects, Price::pairs);
}

void add_rearrangements(Library& library) {
  library.add("list(T) .slice(int, int) -> list(T)", slice, Price::part);
  library.add("lists.range(int) -> list(int)", range, Price::part);
  library.add("list(list(T)) .flatten() -> list(T)", flatten, Price::copy);
  library.add("list(dyn) .flatten(int) -> list(dyn)", flatten, Price::copy);
  library.add("list(T) .distinct() -> list(T)", distinct, Price::sort);
  library.add(
      "list(T) .reverse() -> list(T)",
      [](Arguments a) {
        return Value::list({a[0].items().rbegin(), a[0].items().rend()});
      },
      Price::copy);
  for (const std::string_view type : ordered_types) {
    library.add(
        say("list({}) .sort() -> list({})", type, type),
        [](Arguments a) { return sorted_by(a[0].items(), a[0].items()); }, Price::sort);
  }
}

}  // namespace

Value sorted_by(std::span<const Value> items, std::span<const Value> keys) {
  for (const Value& key : keys) {
    if (key.kind() != keys[0].kind() || compare(key, key).is_failure())
      return Value::error("the items to sort must be of one type that has an order");
  }
  std::vector<std::size_t> order(items.size());
  std::iota(order.begin(), order.end(), 0);
  std::stable_sort(order.begin(), order.end(),
                   [&](std::size_t a, std::size_t b) { return sorts_before(keys[a], keys[b]); });
  std::vector<Value> sorted;
  for (const std::size_t index : order) sorted.push_back(items[index]);
  return Value::list(std::move(sorted));
}

void add_lists(Library& library) {
  for (const std::string_view type : ordered_types) {
    library.add(say("list({}) .isSorted() -> bool", type), is_sorted, Price::traversal);
    library.add(say("list({}) .min() -> {}", type, type), extreme<-1>, Price::traversal);
    library.add(say("list({}) .max() -> {}", type, type), extreme<1>, Price::traversal);
  }
  library.add("list(int) .sum() -> int", sum<Kind::integer>, Price::traversal);
  library.add("list(uint) .sum() -> uint", sum<Kind::unsigned_integer>, Price::traversal);
  library.add("list(double) .sum() -> double", sum<Kind::real>, Price::traversal);
  library.add("list(duration) .sum() -> duration", sum<Kind::duration>, Price::traversal);
  library.add("list(T) .indexOf(T) -> int", index_in_list<false>, Price::traversal);
  library.add("list(T) .lastIndexOf(T) -> int", index_in_list<true>, Price::traversal);
  library.since(29);
  add_sets(library);
  library.since(34);
  add_rearrangements(library);
}

}  // namespace risk::cel
