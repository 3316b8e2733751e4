#include "analyzer/base/unicode.h"

#include <algorithm>
#include <array>
#include <cstring>

#include "analyzer/base/error.h"
#include "analyzer/base/text.h"

namespace risk {
namespace {

constexpr char32_t invalid = 0xffffffff;

/// Takes one character off the front of non-empty text, or one byte if it is not valid UTF-8.
char32_t take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text.front());
  text.remove_prefix(1);
  if (lead < 0x80) return lead;
  const std::size_t more = lead >= 0xf0 ? 3 : lead >= 0xe0 ? 2 : 1;
  if (lead < 0xc2 || lead > 0xf4 || text.size() < more) return invalid;
  char32_t code = lead & (0x3fU >> more);
  for (std::size_t i = 0; i < more; ++i) {
    const auto byte = static_cast<unsigned char>(text[i]);
    if ((byte & 0xc0) != 0x80) return invalid;
    code = code << 6 | (byte & 0x3fU);
  }
  constexpr std::array<char32_t, 4> smallest{0, 0x80, 0x800, 0x10000};
  if (code < smallest.at(more) || code > 0x10ffff || (code >= 0xd800 && code < 0xe000)) {
    return invalid;
  }
  text.remove_prefix(more);
  return code;
}

void append_character(std::string& text, char32_t code) {
  const int more = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
  constexpr std::array<char32_t, 4> leads{0, 0xc0, 0xe0, 0xf0};
  text += static_cast<char>(leads.at(more) | code >> (6 * more));
  for (int i = more - 1; i >= 0; --i) text += static_cast<char>(0x80 | (code >> (6 * i) & 0x3f));
}

/// UTF-16 or UTF-32, after a byte order mark of one unit.
std::string from_wide_text(const Source& source, std::size_t unit_size) {
  const std::string& bytes = source.bytes;
  if (bytes.size() % unit_size != 0) throw Error(source.name, 0, "the UTF-16 text is cut off");
  const bool low_first = bytes[0] == '\xff';
  const auto unit = [&](std::size_t at) {
    char32_t code = 0;
    for (std::size_t i = 0; i < unit_size; ++i) {
      code =
          code << 8 | static_cast<unsigned char>(bytes[at + (low_first ? unit_size - 1 - i : i)]);
    }
    return code;
  };
  std::string text;
  for (std::size_t at = unit_size; at < bytes.size(); at += unit_size) {
    char32_t code = unit(at);
    if (code >> 10 == 0x36 && at + unit_size < bytes.size() && unit(at + unit_size) >> 10 == 0x37) {
      at += unit_size;
      code = 0x10000 + ((code & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_character(text, code > 0x10ffff ? 0 : code);
  }
  return text;
}

void use_line_feeds(std::string& text) {
  if (!contains(text, "\r")) return;
  // CR CR LF is what CRLF becomes when Windows converts it once more.
  text = replace_all(replace_all(text, "\r\r\n", "\n"), "\r\n", "\n");
  std::replace(text.begin(), text.end(), '\r', '\n');
}

bool is_control(char32_t code) { return code < 0x20 || (code >= 0x7f && code < 0xa0); }

/// Skips ordinary ASCII a block at a time, in a loop that the compiler can vectorise.
void skip_plain_blocks(std::string_view& text) {
  constexpr std::size_t block = 64;
  for (; text.size() >= block; text.remove_prefix(block)) {
    const char* bytes = text.data();
    unsigned char odd = 0;
    for (std::size_t i = 0; i < block; ++i) {
      const auto byte = static_cast<unsigned char>(bytes[i]);
      odd |= static_cast<unsigned char>(static_cast<unsigned char>(byte - 0x20) > 0x5e) &
             static_cast<unsigned char>(byte != '\n');
    }
    if (odd != 0) return;
  }
}

void check_characters(std::string_view text, const std::string& file) {
  for (std::string_view rest = text; !rest.empty();) {
    skip_plain_blocks(rest);
    for (int i = 0; i < 64 && !rest.empty(); ++i) {
      const char32_t code = take_character(rest);
      const bool allowed = !is_control(code) || code == '\n' || code == '\t' || code == 0x85;
      if (code != invalid && allowed) continue;
      const auto line = 1 + std::count(text.data(), rest.data(), '\n');
      const char* cause = code == invalid ? "this is not valid UTF-8; save the file as UTF-8"
                          : code == 0    ? "a NUL byte: the file is binary, or UTF-16 without a BOM"
                          : code == 0x1b ? "a terminal colour code; save the output without colour"
                                         : "a control character is not allowed here";
      throw Error(file, static_cast<int>(line), cause);
    }
  }
}

bool reorders_text(char32_t code) {
  return (code >= 0x2028 && code <= 0x202e) || (code >= 0x2066 && code <= 0x2069) ||
         code == 0x200e || code == 0x200f || code == 0x61c;
}

std::size_t width_of(char32_t code) {
  const auto within = [&](char32_t first, char32_t last) { return code >= first && code <= last; };
  if (within(0x300, 0x36f) || within(0x200b, 0x200d) || within(0xfe00, 0xfe0f)) return 0;
  const bool wide = within(0x1100, 0x115f) || within(0x2e80, 0xa4cf) || within(0xac00, 0xd7a3) ||
                    within(0xf900, 0xfaff) || within(0xff00, 0xff60) || within(0x1f300, 0x1faff) ||
                    within(0x20000, 0x3fffd);
  return wide ? 2 : 1;
}

}  // namespace

std::string decode_text(const Source& source) {
  const std::string_view bytes = source.bytes;
  const bool utf16 = bytes.starts_with("\xff\xfe") || bytes.starts_with("\xfe\xff");
  const bool utf32 =
      bytes.starts_with({"\xff\xfe\0\0", 4}) || bytes.starts_with({"\0\0\xfe\xff", 4});
  std::string text = utf16 || utf32 ? from_wide_text(source, utf32 ? 4 : 2) : source.bytes;
  while (text.starts_with("\xef\xbb\xbf")) text.erase(0, 3);
  if (text.ends_with('\x1a')) text.pop_back();  // The end-of-file mark of Windows' `copy`.
  use_line_feeds(text);
  check_characters(text, source.name);
  return text;
}

bool is_valid_utf8(std::string_view text) {
  while (!text.empty()) {
    if (take_character(text) == invalid) return false;
  }
  return true;
}

std::string repair_utf8(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const auto byte = static_cast<unsigned char>(text.front());
    const char32_t code = take_character(text);
    append_character(result, code == invalid ? byte : code);
  }
  return result;
}

std::string searchable_text(const Source& source) {
  try {
    return decode_text(source);
  } catch (const Error&) {
    return source.bytes;
  }
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) {
    const char32_t code = take_character(text);
    if (code == '\n' || code == '\t' || code == '\r') {
      result += code == '\n' ? "\\n" : code == '\t' ? "\\t" : "\\r";
    } else if (is_control(code) || reorders_text(code)) {
      result += "\\u";
      for (int shift = 12; shift >= 0; shift -= 4) result += "0123456789abcdef"[code >> shift & 15];
    } else {
      append_character(result, code == invalid ? 0xfffd : code);
    }
  }
  return result;
}

std::size_t display_width(std::string_view text) {
  std::size_t width = 0;
  while (!text.empty()) width += width_of(take_character(text));
  return width;
}

std::string_view leading_columns(std::string_view text, std::size_t width) {
  std::size_t used = 0;
  for (std::string_view rest = text; !rest.empty();) {
    const std::size_t taken = text.size() - rest.size();
    used += width_of(take_character(rest));
    if (used > width) return text.substr(0, taken);
  }
  return text;
}

std::string shorten(std::string_view text, std::size_t width) {
  if (leading_columns(text, width).size() == text.size()) return std::string(text);
  return std::string(leading_columns(text, width > 0 ? width - 1 : 0)) + "…";
}

}  // namespace risk
