#include <fmt/core.h>

#include <cmath>

#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"

// `format` is mostly for messages. The clauses whose text has changed between versions of the
// language, such as those for lists and exponents, are unknown.
namespace risk::cel {
namespace {

Value wrong_clause() { return Value::error("a formatting clause does not fit its argument"); }
Value unsettled_clause() { return Value::unknown("a rare formatting clause"); }

Value format_whole(const Value& value, char verb) {
  const std::string pattern{'{', ':', verb, '}'};
  if (value.is(Kind::unsigned_integer))
    return Value::string(fmt::format(fmt::runtime(pattern), value.as_unsigned()));
  if (value.is(Kind::integer) || (value.is(Kind::boolean) && verb == 'b'))
    return Value::string(fmt::format(fmt::runtime(pattern), value.as_integer()));
  if (value.is(Kind::real) && verb == 'd') return unsettled_clause();
  if ((verb != 'x' && verb != 'X') || !(value.is(Kind::string) || value.is(Kind::bytes)))
    return wrong_clause();
  std::string digits;
  for (const unsigned char byte : value.text())
    digits += fmt::format(fmt::runtime(verb == 'x' ? "{:02x}" : "{:02X}"), byte);
  return Value::string(digits);
}

Value format_clause(const Value& value, char verb, std::int64_t precision) {
  if (verb == 's') {
    if (value.is(Kind::list) || value.is(Kind::map)) return unsettled_clause();
    if (value.is(Kind::type)) return Value::string(value.text());
    return value.is(Kind::null) ? Value::string("null") : to_string(value);
  }
  if (verb == 'e' || verb == 'f') {
    if (!value.is_number() && !value.is(Kind::string)) return wrong_clause();
    // From 1,000 on, Kubernetes groups the digits by its locale.
    if (verb == 'e' || !value.is(Kind::real) || !(std::abs(value.as_real()) < 999) ||
        precision > 17)
      return unsettled_clause();
    return Value::string(fmt::format(fmt::runtime("{:.{}f}"), value.as_real(), precision));
  }
  return contains("dbxXo", {&verb, 1}) ? format_whole(value, verb) : wrong_clause();
}

Value format_string(Arguments arguments) {
  const std::string_view pattern = arguments[0].text();
  std::span<const Value> values = arguments[1].items();
  std::string result;
  for (std::size_t at = 0; at < pattern.size(); ++at) {
    if (pattern[at] != '%' || pattern.substr(++at, 1) == "%") {
      result += pattern[at];
      continue;
    }
    std::optional<std::int64_t> precision = 6;
    if (pattern.substr(at, 1) == ".") {
      const std::size_t end = pattern.find_first_not_of("0123456789", ++at);
      precision = parse_integer(pattern.substr(at, end - at));
      at = end;
    }
    if (at >= pattern.size() || !precision || values.empty()) return wrong_clause();
    Value text = format_clause(values[0], pattern[at], *precision);
    if (text.is_failure()) return text;
    result += text.text();
    values = values.subspan(1);
  }
  return Value::string(result);
}

}  // namespace

void add_formatting(Library& library) {
  library.since(29);
  library.add("string .format(list(dyn)) -> string", format_string, Price::scan);
}

}  // namespace risk::cel
