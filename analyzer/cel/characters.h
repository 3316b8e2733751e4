#pragma once

#include <cstdint>
#include <string>
#include <string_view>

// CEL counts and indexes a string by code points.
namespace risk::cel {

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }
constexpr bool is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
constexpr bool is_hex_digit(char c) {
  return is_digit(c) || (c >= 'a' && c <= 'f') || (c >= 'A' && c <= 'F');
}

std::size_t count_characters(std::string_view text);
/// The bytes of the first character; 0 for empty text.
std::size_t first_character_size(std::string_view text);
/// The byte at which a character starts; the text's size for the one past the last.
std::size_t character_start(std::string_view text, std::size_t index);
/// Empty for a number that is no code point.
std::string encode_character(std::uint32_t code_point);

}  // namespace risk::cel
