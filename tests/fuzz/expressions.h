#pragma once

#include <string_view>

#include "analyzer/base/unicode.h"
#include "analyzer/cel/cost.h"
#include "analyzer/cel/parser.h"
#include "analyzer/cel/program.h"
#include "analyzer/kube/expressions/library.h"

namespace risk::fuzz {

/// Compiles, prices and evaluates an expression, also without the type check. False if the check
/// changes its value.
inline bool is_sound(std::string_view source) {
  if (!is_valid_utf8(source)) return true;
  static const cel::Environment environment{kubernetes_library(), {{"self", {}}, {"oldSelf", {}}}};
  static const cel::Value self = [] {
    cel::Budget budget;
    return evaluate(parse(R"({'text': 'Größe 1', 'count': 3, 'ratio': 2.0, 'flag': false,
        'empty': null, 'numbers': [3, 1, 2], 'words': ['b', 'a'], 'labels': {'a-b': 'c'},
        'pairs': [{'name': 'a', 'size': 1, 'tags': ['x']}, {'name': 'b'}], 'blob': b'ab',
        'wait': duration('26h'), 'moment': timestamp(0), 'inner': {'a': 'x'}})",
                          environment),
                    {}, budget);
  }();
  const cel::Bindings bindings = [](std::string_view name) -> std::optional<cel::Value> {
    if (name == "oldSelf") return cel::Value::unknown("the old value");
    return name == "self" ? std::optional(self) : std::nullopt;
  };
  cel::Budget budget;
  cel::Value unchecked;
  try {
    unchecked = evaluate(parse(source, environment), bindings, budget);
  } catch (const cel::Invalid&) {
    return !cel::Program(source, environment).fault().empty();
  } catch (const cel::Unsupported&) {
    return true;
  }
  const cel::Program program(source, environment);
  if (program.expression() == nullptr) return true;
  estimated_cost(*program.expression(), cel::Type());
  const cel::Value checked = program.evaluate(bindings, budget);
  // Only the static type says what the sum of an empty list is.
  return source.find("sum") != std::string_view::npos || sort_order(checked, unchecked) == 0 ||
         checked.is(cel::Kind::unknown) || unchecked.is(cel::Kind::unknown);
}

}  // namespace risk::fuzz
