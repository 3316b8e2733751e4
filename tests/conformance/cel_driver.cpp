// Evaluates expressions for cel_spec.py. A line of input has words in hex: the expression, then the
// name and the expression of each variable. A line of output is JSON.
#include <fmt/core.h>

#include <iostream>
#include <map>

#include "analyzer/base/text.h"
#include "analyzer/cel/checker.h"
#include "analyzer/cel/evaluator.h"
#include "analyzer/cel/parser.h"

namespace risk::cel {
namespace {

std::string from_hex(std::string_view digits) {
  std::string bytes;
  for (std::size_t at = 0; at < digits.size(); at += 2)
    bytes += static_cast<char>(std::stoi(std::string(digits.substr(at, 2)), nullptr, 16));
  return bytes;
}

std::string dump(const Value& value);

std::string dump_all(std::span<const Value> values) {
  Strings parts;
  for (const Value& value : values) parts.push_back(dump(value));
  return join(parts, ",");
}

/// The type, the text in hex, the bits of a number, the items and the keys.
std::string dump(const Value& value) {
  std::string text;
  for (const unsigned char byte : value.text()) text += fmt::format(fmt::runtime("{:02x}"), byte);
  const std::string_view type = value.is(Kind::error)     ? "error"
                                : value.is(Kind::unknown) ? "unknown"
                                                          : value.type_name();
  return say(R"(["{}","{}",{},[{}],[{}]])", type, text, value.as_integer(), dump_all(value.items()),
             dump_all(value.keys()));
}

/// Whether the types check, and the result.
std::string run(const Library& library, const std::vector<std::string_view>& words) {
  Environment environment{library};
  std::map<std::string, Value, std::less<>> values;
  Budget budget;
  bool checks = false;
  Value result = Value::error("it does not parse");
  try {
    for (std::size_t i = 1; i + 1 < words.size(); i += 2) {
      values[from_hex(words[i])] = evaluate(parse(from_hex(words[i + 1]), environment), {}, budget);
      environment.variables[from_hex(words[i])] = Type();
    }
    const Bindings bindings = [&](std::string_view name) {
      const auto found = values.find(name);
      return found == values.end() ? std::nullopt : std::optional(found->second);
    };
    Expression expression = parse(from_hex(words[0]), environment);
    result = evaluate(expression, bindings, budget);
    check_types(expression, environment);
    checks = true;
    result = evaluate(expression, bindings, budget);
  } catch (const Invalid&) {
    checks = false;
  } catch (const Unsupported& unsupported) {
    result = Value::unknown(unsupported.what());
  }
  return say("[{},{}]", checks ? "true" : "false", dump(result));
}

}  // namespace
}  // namespace risk::cel

int main() {
  const risk::cel::Library library = risk::cel::base_library();
  for (std::string line; std::getline(std::cin, line);)
    std::cout << risk::cel::run(library, risk::split(line, ' ')) << '\n';
}
