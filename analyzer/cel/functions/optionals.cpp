#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

Value of_non_zero(Arguments arguments) {
  const Value& value = arguments[0];
  const bool has_zero = value.kind() < Kind::timestamp || value.is(Kind::duration);
  const bool is_zero = has_zero && value.items().empty() && value.text().empty() &&
                       (value.is(Kind::real) ? value.as_real() == 0 : value.as_integer() == 0);
  return Value::optional(is_zero ? std::nullopt : std::optional(value));
}

Value unwrap(Arguments arguments) {
  std::vector<Value> values;
  for (const Value& item : arguments[0].items()) {
    if (!item.is(Kind::optional)) return no_such_overload();
    values.insert(values.end(), item.items().begin(), item.items().end());
  }
  return Value::list(std::move(values));
}

}  // namespace

void add_optionals(Library& library) {
  library.since(28);
  library.add("optional.of(T) -> optional(T)", [](Arguments a) { return Value::optional(a[0]); });
  library.add("optional.ofNonZeroValue(T) -> optional(T)", of_non_zero);
  library.add("optional.none() -> optional(T)",
              [](Arguments) { return Value::optional(std::nullopt); });
  library.add("optional(T) .hasValue() -> bool",
              [](Arguments a) { return Value::boolean(!a[0].items().empty()); });
  library.add("optional(T) .value() -> T", [](Arguments a) {
    return a[0].items().empty() ? Value::error("the optional has no value") : a[0].items()[0];
  });
  // The evaluator calls these only for an empty target.
  library.add("optional(T) .or(optional(T)) -> optional(T)", [](Arguments a) { return a[1]; });
  library.add("optional(T) .orValue(T) -> T", [](Arguments a) { return a[1]; });
  for (const std::string_view operands : {"list(T), int", "map(K, T), K"})
    library.add(say("_[?_]({}) -> optional(T)", operands), nullptr);
  for (const std::string_view operands : {"optional(list(T)), int", "optional(map(K, T)), K"}) {
    library.add(say("_[?_]({}) -> optional(T)", operands), nullptr);
    library.add(say("_[_]({}) -> optional(T)", operands), nullptr);
  }
  // These came with the version of the language that Kubernetes 1.33 has, and at once.
  library.since(32);
  library.add("list(T) .first() -> optional(T)",
              [](Arguments a) { return select(a[0], Value::integer(0), true); });
  library.add("list(T) .last() -> optional(T)", [](Arguments a) {
    return select(a[0], Value::integer(std::ssize(a[0].items()) - 1), true);
  });
  library.add("optional.unwrap(list(optional(T))) -> list(T)", unwrap, Price::part);
  library.add("list(optional(T)) .unwrapOpt() -> list(T)", unwrap, Price::part);
}

}  // namespace risk::cel
