#include "analyzer/cel/characters.h"

#include <utf8proc.h>

#include <algorithm>
#include <array>

namespace risk::cel {
namespace {

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

}  // namespace

std::size_t count_characters(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::count_if(text, starts_character));
}

std::size_t first_character_size(std::string_view text) {
  std::size_t size = text.empty() ? 0 : 1;
  while (size < text.size() && !starts_character(text[size])) ++size;
  return size;
}

std::size_t character_start(std::string_view text, std::size_t index) {
  std::size_t at = 0;
  for (; index > 0 && at < text.size(); --index) at += first_character_size(text.substr(at));
  return at;
}

std::string encode_character(std::uint32_t code_point) {
  const auto number = static_cast<utf8proc_int32_t>(code_point);
  if (!utf8proc_codepoint_valid(number)) return {};
  std::array<utf8proc_uint8_t, 4> bytes{};
  return {bytes.begin(), bytes.begin() + utf8proc_encode_char(number, bytes.data())};
}

}  // namespace risk::cel
