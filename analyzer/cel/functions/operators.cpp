#include <algorithm>
#include <cmath>
#include <limits>
#include <map>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

Value number_of(std::int64_t number) { return Value::integer(number); }
Value number_of(std::uint64_t number) { return Value::unsigned_integer(number); }

template <typename Number, char symbol>
Value whole_arithmetic(Arguments arguments) {
  const auto a = static_cast<Number>(arguments[0].as_integer());
  const auto b = static_cast<Number>(arguments[1].as_integer());
  Number result = 0;
  bool overflows = false;
  if (symbol == '+') overflows = __builtin_add_overflow(a, b, &result);
  if (symbol == '-') overflows = __builtin_sub_overflow(a, b, &result);
  if (symbol == '*') overflows = __builtin_mul_overflow(a, b, &result);
  if (symbol == '/' || symbol == '%') {
    if (b == 0) return Value::error("division by zero");
    overflows = std::is_signed_v<Number> && a == std::numeric_limits<Number>::min() &&
                b == static_cast<Number>(-1);
    if (!overflows) result = symbol == '/' ? a / b : a % b;
  }
  return overflows ? Value::error("integer overflow") : number_of(result);
}

template <char symbol>
Value real_arithmetic(Arguments arguments) {
  const double a = arguments[0].as_real();
  const double b = arguments[1].as_real();
  return Value::real(symbol == '+' ? a + b : symbol == '-' ? a - b : symbol == '*' ? a * b : a / b);
}

template <char symbol>
void add_arithmetic(Library& library) {
  const std::string name{'_', symbol, '_'};
  library.add(name + "(int, int) -> int", whole_arithmetic<std::int64_t, symbol>);
  library.add(name + "(uint, uint) -> uint", whole_arithmetic<std::uint64_t, symbol>);
  if (symbol != '%') library.add(name + "(double, double) -> double", real_arithmetic<symbol>);
}

Value negative(Arguments arguments) {
  if (arguments[0].is(Kind::real)) return Value::real(-arguments[0].as_real());
  const Value operands[] = {Value::integer(0), arguments[0]};
  return whole_arithmetic<std::int64_t, '-'>(operands);
}

template <int least, int most>
Value is_ordered(Arguments arguments) {
  const Value order = compare(arguments[0], arguments[1]);
  if (order.is_failure()) return order;
  return Value::boolean(order.as_integer() >= least && order.as_integer() <= most);
}

void add_order(Library& library, std::string_view a, std::string_view b, Price price) {
  const std::string rest = say("({}, {}) -> bool", a, b);
  library.add("_<_" + rest, is_ordered<-1, -1>, price);
  library.add("_<=_" + rest, is_ordered<-1, 0>, price);
  library.add("_>_" + rest, is_ordered<1, 1>, price);
  library.add("_>=_" + rest, is_ordered<0, 1>, price);
}

Value differs(Arguments arguments) {
  const Value same = equals(arguments[0], arguments[1]);
  return same.is_failure() ? same : Value::boolean(same.is_false());
}

Value concatenate(Arguments arguments) {
  const std::string text = std::string(arguments[0].text()).append(arguments[1].text());
  return arguments[0].is(Kind::bytes) ? Value::bytes(text) : Value::string(text);
}

Value append(Arguments arguments) {
  const Value& list = arguments[0];
  std::vector<Value> items(list.items().begin(), list.items().end());
  if (list.form() != Form::unordered) {
    items.insert(items.end(), arguments[1].items().begin(), arguments[1].items().end());
    return Value::list(std::move(items));
  }
  for (const Value& side : arguments) {
    if (const std::optional<Value> unknown = side.unknown_part()) return *unknown;
  }
  std::map<Value, std::size_t, decltype(&sorts_before)> places(sorts_before);
  for (std::size_t i = 0; i < items.size(); ++i) places.emplace(key_of(items[i], list), i);
  for (const Value& item : arguments[1].items()) {
    const std::size_t place = places.emplace(key_of(item, list), items.size()).first->second;
    items.resize(std::max(items.size(), place + 1));
    items[place] = item;
  }
  return Value::unordered_list(std::move(items), {list.keys().begin(), list.keys().end()});
}

Value is_in_list(Arguments arguments) {
  Junction any(true);
  for (const Value& item : arguments[1].items()) {
    if (any.add(equals(item, arguments[0]))) break;
  }
  return any.result();
}

Value is_in_map(Arguments arguments) {
  const std::optional<Value> found = arguments[1].find(arguments[0]);
  if (found && found->is_failure() && arguments[1].form() == Form::open) return *found;
  return Value::boolean(found.has_value());
}

Value size(Arguments arguments) {
  const Value& value = arguments[0];
  if (value.form() == Form::open) return Value::unknown(value.text());
  const std::size_t count = value.is(Kind::string)  ? count_characters(value.text())
                            : value.is(Kind::bytes) ? value.text().size()
                                                    : value.items().size();
  return Value::integer(static_cast<std::int64_t>(count));
}

std::optional<Value> item_at(const Value& list, const Value& index) {
  if (!index.is_number() || std::trunc(index.as_real()) != index.as_real())
    return Value::error("a list's index must be a whole number");
  if (index.as_real() < 0 || index.as_real() >= static_cast<double>(list.items().size()))
    return std::nullopt;
  return list.items()[static_cast<std::size_t>(index.as_real())];
}

}  // namespace

Value select(const Value& owner, const Value& key, bool is_optional) {
  if (owner.is_failure()) return owner;
  if (owner.is(Kind::optional))
    return owner.items().empty() ? owner : select(owner.items()[0], key, true);
  std::optional<Value> found;
  if (owner.is(Kind::map)) found = owner.find(key);
  if (owner.is(Kind::list)) found = item_at(owner, key);
  if (found && (found->is_failure() || !is_optional)) return *found;
  if (is_optional) return Value::optional(found);
  return Value::error(say("{}: {}", owner.is(Kind::list) ? "index out of bounds" : "no such key",
                          to_string(key).text()));
}

void add_operators(Library& library) {
  library.add("!_(bool) -> bool", [](Arguments a) { return Value::boolean(a[0].is_false()); });
  library.add("-_(int) -> int", negative);
  library.add("-_(double) -> double", negative);
  add_arithmetic<'+'>(library);
  add_arithmetic<'-'>(library);
  add_arithmetic<'*'>(library);
  add_arithmetic<'/'>(library);
  add_arithmetic<'%'>(library);
  library.add("_+_(string, string) -> string", concatenate, Price::concatenation);
  library.add("_+_(bytes, bytes) -> bytes", concatenate, Price::concatenation);
  library.add("_+_(list(T), list(T)) -> list(T)", append, Price::append);

  const Implementation same = [](Arguments a) { return equals(a[0], a[1]); };
  library.add("_==_(T, T) -> bool", same, Price::comparison);
  library.add("_!=_(T, T) -> bool", differs, Price::comparison);
  for (const std::string_view type : {"int", "uint", "double", "bool", "timestamp", "duration"})
    add_order(library, type, type, Price::unit);
  add_order(library, "string", "string", Price::comparison);
  add_order(library, "bytes", "bytes", Price::comparison);

  library.add("_[_](list(T), int) -> T", nullptr, Price::index);
  library.add("_[_](map(K, T), K) -> T", nullptr, Price::index);
  library.add("_in_(T, list(T)) -> bool", is_in_list, Price::membership);
  library.add("_in_(K, map(K, T)) -> bool", is_in_map);
  for (const std::string_view type : {"string", "bytes", "list(T)", "map(K, T)"}) {
    library.add(say("size({}) -> int", type), size);
    library.add(say("{} .size() -> int", type), size);
  }

  library.since(28);
  for (const std::string_view a : {"int", "uint", "double"}) {
    for (const std::string_view b : {"int", "uint", "double"}) {
      if (a != b) add_order(library, a, b, Price::unit);
    }
  }
}

}  // namespace risk::cel
