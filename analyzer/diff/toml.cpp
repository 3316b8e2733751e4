#include "analyzer/diff/toml.h"

#include <algorithm>
#include <cmath>
#include <sstream>

// The library's assertions fail on some broken input, which it also reports as an error.
#define TOML_ASSERT(condition) static_cast<void>(0)
#define TOML_ENABLE_FORMATTERS 0
#include <toml++/toml.h>

#include "analyzer/base/limits.h"
#include "analyzer/base/text.h"

namespace risk {
namespace {

template <typename Value>
Node printed(const Value& value) {
  std::ostringstream text;
  text << value;
  return Node::string(text.str());
}

Node to_node(const toml::node& node) {
  if (const toml::table* table = node.as_table()) {
    std::vector<Entry> entries;
    for (const auto& [key, value] : *table)
      entries.push_back({std::string(key.str()), to_node(value)});
    return Node::map(std::move(entries));
  }
  if (const toml::array* array = node.as_array()) {
    std::vector<Node> items;
    for (const toml::node& item : *array) items.push_back(to_node(item));
    return Node::list(std::move(items));
  }
  if (const auto* value = node.as_string()) return Node::string(value->get());
  if (const auto* value = node.as_integer()) return Node::integer(value->get());
  if (const auto* value = node.as_boolean()) return Node::boolean(value->get());
  if (const auto* value = node.as_date()) return printed(value->get());
  if (const auto* value = node.as_time()) return printed(value->get());
  if (const auto* value = node.as_date_time()) return printed(value->get());
  const double number = node.value_or(0.0);
  return std::isfinite(number) ? Node::real(number) : printed(number);
}

}  // namespace

Node parse_toml(std::string_view text) {
  // Its tables of Unicode classes have undefined behaviour for some characters.
  if (std::any_of(text.begin(), text.end(), [](char c) { return (c & 0x80) != 0; })) return {};
  // The library limits the nesting of values, but not that of dotted keys.
  for (const std::string_view line : split_lines(text)) {
    if (static_cast<std::size_t>(std::count(line.begin(), line.end(), '.')) > limits::depth)
      return {};
  }
  try {
    return to_node(toml::parse(text));
  } catch (const toml::parse_error&) {
    return {};
  }
}

}  // namespace risk
