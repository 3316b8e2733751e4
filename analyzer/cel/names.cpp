#include "analyzer/cel/names.h"

#include <algorithm>
#include <utility>

#include "analyzer/base/text.h"

namespace risk::cel {

bool is_reserved(std::string_view word) {
  return is_one_of(word, {"as",       "break",   "const",  "continue", "else", "false", "for",
                          "function", "if",      "import", "in",       "let",  "loop",  "namespace",
                          "null",     "package", "return", "true",     "var",  "void",  "while"});
}

std::string unescape_field(std::string_view name) {
  if (name.size() > 4 && name.starts_with("__") && name.ends_with("__")) {
    const std::string_view word = name.substr(2, name.size() - 4);
    if (is_reserved(word)) return std::string(word);
  }
  constexpr std::pair<std::string_view, std::string_view> escapes[] = {
      {"__underscores__", "__"}, {"__dot__", "."}, {"__dash__", "-"}, {"__slash__", "/"}};
  std::string field;
  while (!name.empty()) {
    const auto* escape =
        std::ranges::find_if(escapes, [&](const auto& one) { return name.starts_with(one.first); });
    const bool escaped = escape != std::end(escapes);
    field += escaped ? escape->second : name.substr(0, 1);
    name.remove_prefix(escaped ? escape->first.size() : 1);
  }
  return field;
}

}  // namespace risk::cel
