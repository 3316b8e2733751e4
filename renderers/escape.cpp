#include "renderers/escape.h"

#include <array>
#include <cctype>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"

namespace risk::renderers {

std::string escape_markup(std::string_view text) {
  Strings lines;
  for (const std::string_view line : split(text, '\n')) lines.push_back(printable(line));
  std::string escaped = replace_all(join(lines, "\n"), "&", "&amp;");
  // XML has no way to write the last two, which are not characters.
  constexpr std::array<std::pair<std::string_view, std::string_view>, 5> entities{
      {{"<", "&lt;"}, {">", "&gt;"}, {"\"", "&quot;"}, {"\uFFFE", "\uFFFD"}, {"\uFFFF", "\uFFFD"}}};
  for (const auto& [from, to] : entities) {
    if (contains(escaped, from)) escaped = replace_all(escaped, from, to);
  }
  return escaped;
}

std::string encode_component(std::string_view text) {
  constexpr std::string_view hex = "0123456789ABCDEF";
  std::string encoded;
  for (const char c : text) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::isalnum(byte) != 0 || contains("-._~", {&c, 1})) {
      encoded += c;
    } else {
      encoded += {'%', hex[byte / 16], hex[byte % 16]};
    }
  }
  return encoded;
}

}  // namespace risk::renderers
