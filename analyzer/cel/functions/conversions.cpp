#include <charconv>
#include <cmath>
#include <cstdlib>
#include <optional>

#include "analyzer/base/text.h"
#include "analyzer/base/unicode.h"
#include "analyzer/cel/functions/functions.h"

namespace risk::cel {
namespace {

constexpr double two_to_63 = 9223372036854775808.0;

Value cannot_convert(const Value& value, std::string_view type) {
  return Value::error(say("a {} cannot be converted to {}", value.type_name(), type));
}

template <typename Number>
std::optional<Number> parse_whole(std::string_view text) {
  if (std::is_signed_v<Number> && text.starts_with('+') && !text.starts_with("+-"))
    text.remove_prefix(1);
  Number number = 0;
  const auto [end, error] = std::from_chars(text.begin(), text.end(), number);
  return error == std::errc() && end == text.end() ? std::optional(number) : std::nullopt;
}

Value to_int(Arguments arguments) {
  const Value& value = arguments[0];
  std::optional<std::int64_t> number;
  if (value.is(Kind::string)) {
    number = parse_whole<std::int64_t>(value.text());
  } else if (value.is(Kind::real)) {
    if (std::abs(value.as_real()) < two_to_63) number = static_cast<std::int64_t>(value.as_real());
  } else if (!value.is(Kind::unsigned_integer) || value.as_integer() >= 0) {
    number = value.as_integer();
  }
  return number ? Value::integer(*number) : cannot_convert(value, "int");
}

Value to_uint(Arguments arguments) {
  const Value& value = arguments[0];
  std::optional<std::uint64_t> number;
  if (value.is(Kind::string)) {
    number = parse_whole<std::uint64_t>(value.text());
  } else if (value.is(Kind::real)) {
    if (value.as_real() >= 0 && value.as_real() < 2 * two_to_63)
      number = static_cast<std::uint64_t>(value.as_real());
  } else if (value.is(Kind::unsigned_integer) || value.as_integer() >= 0) {
    number = value.as_unsigned();
  }
  return number ? Value::unsigned_integer(*number) : cannot_convert(value, "uint");
}

Value to_bool(Arguments arguments) {
  const std::string_view text = arguments[0].text();
  if (is_one_of(text, {"1", "t", "T", "true", "True", "TRUE"})) return Value::boolean(true);
  if (is_one_of(text, {"0", "f", "F", "false", "False", "FALSE"})) return Value::boolean(false);
  return cannot_convert(arguments[0], "bool");
}

/// The fewest digits that read back as the number.
std::string shortest(double number, std::chars_format form) {
  char digits[400];
  return {digits, std::to_chars(std::begin(digits), std::end(digits), number, form).ptr};
}

/// As Go's `%g`.
std::string real_text(double number) {
  if (std::isnan(number)) return "NaN";
  if (std::isinf(number)) return number > 0 ? "+Inf" : "-Inf";
  const bool is_plain = number == 0 || (std::abs(number) >= 1e-4 && std::abs(number) < 1e6);
  return shortest(number, is_plain ? std::chars_format::fixed : std::chars_format::scientific);
}

}  // namespace

Value parse_real(std::string_view text) {
  const std::string copy(text);
  char* end = nullptr;
  const double number = std::strtod(copy.c_str(), &end);
  if (contains_any(text, {"x", "X", "(", "_"})) return Value::unknown("an unusual form of double");
  const bool overflows = std::isinf(number) && !contains(lower(text), "inf");
  if (text.empty() || trim(text) != text || end != copy.c_str() + copy.size() || overflows)
    return cannot_convert(Value::string(text), "double");
  return Value::real(number);
}

Value to_string(const Value& value) {
  constexpr std::int64_t billion = 1'000'000'000;
  switch (value.kind()) {
    case Kind::string:
      return value;
    case Kind::boolean:
      return Value::string(value.is_true() ? "true" : "false");
    case Kind::integer:
      return Value::string(std::to_string(value.as_integer()));
    case Kind::unsigned_integer:
      return Value::string(std::to_string(value.as_unsigned()));
    case Kind::real:
      return Value::string(real_text(value.as_real()));
    case Kind::timestamp:
      return Value::string(timestamp_text(value.as_timestamp()));
    case Kind::duration: {
      const std::int64_t whole = value.as_integer() / billion;
      const double seconds =
          static_cast<double>(whole) + static_cast<double>(value.as_integer() % billion) / 1e9;
      return Value::string(shortest(seconds, std::chars_format::fixed) + "s");
    }
    case Kind::bytes:
      if (is_valid_utf8(value.text())) return Value::string(value.text());
      [[fallthrough]];
    default:
      return cannot_convert(value, "string");
  }
}

void add_conversions(Library& library) {
  const Implementation same = [](Arguments a) { return a[0]; };
  const Implementation string = [](Arguments a) { return to_string(a[0]); };
  for (const std::string_view type : {"bool", "bytes", "timestamp", "duration"})
    library.add(say("{}({}) -> {}", type, type, type), same);
  library.add("dyn(T) -> dyn", same, Price::unchanged);
  library.add("type(T) -> type", [](Arguments a) {
    return a[0].form() == Form::record ? Value::unknown("the type of an object")
                                       : Value::type(a[0].type_name());
  });
  for (const std::string_view type : {"int", "uint", "double", "string"}) {
    library.add(say("int({}) -> int", type), to_int);
    library.add(say("uint({}) -> uint", type), to_uint);
    library.add(say("double({}) -> double", type), [](Arguments a) {
      return a[0].is_number() ? Value::real(a[0].as_real()) : parse_real(a[0].text());
    });
    library.add(say("string({}) -> string", type), string);
  }
  library.add("int(timestamp) -> int", to_int);
  library.add("int(duration) -> int", to_int);
  library.add("bool(string) -> bool", to_bool);
  for (const std::string_view type : {"bool", "timestamp", "duration"})
    library.add(say("string({}) -> string", type), string);
  library.add("string(bytes) -> string", string, Price::rewrite);
  const Implementation bytes = [](Arguments a) { return Value::bytes(a[0].text()); };
  library.add("bytes(string) -> bytes", bytes, Price::to_bytes);
}

}  // namespace risk::cel
