#include "analyzer/yaml/scalar.h"

#include <charconv>
#include <cmath>
#include <cstdlib>
#include <limits>

#include "analyzer/base/text.h"

namespace risk {
namespace {

bool take_sign(std::string_view& text) {
  const bool negative = text.starts_with('-');
  if (negative || text.starts_with('+')) text.remove_prefix(1);
  return negative;
}

std::optional<Node> as_integer(std::string_view text, int line) {
  const bool negative = take_sign(text);
  int base = 10;
  if (text.size() > 1 && text.front() == '0') {
    const std::string prefix = lower(text.substr(1, 1));
    base = prefix == "x" ? 16 : prefix == "b" ? 2 : 8;
    text.remove_prefix(is_one_of(prefix, {"x", "b", "o"}) ? 2 : 1);
  }
  std::uint64_t size = 0;
  const auto result = std::from_chars(text.begin(), text.end(), size, base);
  if (result.ec != std::errc() || result.ptr != text.end()) return std::nullopt;
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  if (size > largest) return Node::real(static_cast<double>(size) * (negative ? -1 : 1), line);
  return Node::integer(static_cast<std::int64_t>(size) * (negative ? -1 : 1), line);
}

std::optional<Node> as_real(std::string_view text, int line) {
  const bool negative = take_sign(text);
  if (text.find_first_of("0123456789.") != 0) return std::nullopt;
  if (text.find_first_not_of("0123456789.eE+-") != std::string_view::npos) return std::nullopt;
  const std::string digits(text);
  char* end = nullptr;
  const double value = std::strtod(digits.c_str(), &end);
  // Too large stays a string, while too small becomes 0.
  if (*end != '\0' || std::isinf(value)) return std::nullopt;
  return Node::real(negative ? -value : value, line);
}

}  // namespace

bool may_be_typed(std::string_view text) {
  if (text.empty()) return true;
  const char first = text.front();
  if ((first >= '0' && first <= '9') || first == '-' || first == '+' || first == '.') return true;
  switch (first | ' ') {  // In lower case.
    case '~':
      return text.size() == 1;
    case 'y':
    case 'o':
      return text.size() <= 3;
    case 'n':
      return text.size() <= 2 || (text.size() == 4 && (text[1] | ' ') == 'u');
    case 't':
      return text.size() == 4 && (text[1] | ' ') == 'r';
    case 'f':
      return text.size() == 5 && (text[1] | ' ') == 'a';
    default:
      return false;
  }
}

std::optional<Node> plain_scalar(std::string_view text, int line) {
  if (!may_be_typed(text)) return Node::string(text, line);
  if (is_one_of(text, {"", "~", "null", "Null", "NULL"})) return Node::null(line);
  if (is_one_of(text, {"true", "True", "TRUE", "y", "Y", "yes", "Yes", "YES", "on", "On", "ON"})) {
    return Node::boolean(true, line);
  }
  if (is_one_of(text,
                {"false", "False", "FALSE", "n", "N", "no", "No", "NO", "off", "Off", "OFF"})) {
    return Node::boolean(false, line);
  }
  std::string_view unsigned_text = text;
  take_sign(unsigned_text);
  if (is_one_of(unsigned_text, {".inf", ".Inf", ".INF"}) ||
      is_one_of(text, {".nan", ".NaN", ".NAN"})) {
    return std::nullopt;
  }
  const std::string digits = replace_all(text, "_", "");
  if (auto number = as_integer(digits, line)) return number;
  if (auto number = as_real(digits, line)) return number;
  return Node::string(text, line);
}

}  // namespace risk
