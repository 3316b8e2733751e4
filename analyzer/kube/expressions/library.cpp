#include "analyzer/kube/expressions/library.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "analyzer/base/text.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/kube/fields/quantity.h"
#include "analyzer/kube/schema/crd/formats.h"
#include "analyzer/kube/validation/formats.h"

namespace risk {
namespace {

using cel::Arguments;
using cel::Price;
using cel::Value;

constexpr std::string_view quantity_type = "kubernetes.Quantity";
constexpr std::string_view format_type = "kubernetes.NamedFormat";

/// The server calls a quantity an integer by how it holds it, so "1000m" and "1.5Gi" are none.
Value quantity_value(const Quantity& quantity, bool is_integer) {
  constexpr std::int64_t cap = std::numeric_limits<std::int64_t>::max() / 2;
  if (std::abs(quantity.whole) > cap) return Value::unknown("a very large quantity");
  return Value::opaque(quantity_type,
                       {Value::integer(quantity.whole), Value::integer(quantity.nanos)},
                       {Value::boolean(is_integer)});
}

Quantity quantity_in(const Value& value) {
  if (value.is(cel::Kind::integer)) return {.whole = value.as_integer()};
  return {value.items()[0].as_integer(), static_cast<std::int32_t>(value.items()[1].as_integer())};
}

bool is_held_as_integer(const Value& value) {
  return value.is(cel::Kind::integer) || value.keys()[0].is_true();
}

bool is_spelled_as_integer(std::string_view text) {
  text.remove_prefix(std::min(text.find_first_not_of("+-0"), text.size()));
  const std::string_view number = text.substr(0, text.find_first_not_of("0123456789."));
  const std::string_view suffix = text.substr(number.size());
  const std::size_t point = std::min(number.find('.'), number.size());
  const std::size_t decimals = number.size() - std::min(point + 1, number.size());
  const double unit = parse_quantity(say("1{}", suffix)).value_or(Quantity()).value();
  const auto digits = static_cast<double>(std::max<std::size_t>(point, 1) + decimals);
  if (suffix.ends_with('i'))
    return decimals == 0 && digits <= 14 - std::round(0.3 * std::log2(unit));
  return digits <= 18 && unit >= std::pow(10.0, static_cast<double>(decimals));
}

std::optional<Quantity> read_quantity(std::string_view text) {
  return trim(text) == text ? parse_quantity(text) : std::nullopt;
}

Value to_quantity(Arguments arguments) {
  const std::optional<Quantity> quantity = read_quantity(arguments[0].text());
  if (!quantity) return Value::error("invalid quantity");
  return quantity_value(*quantity, is_spelled_as_integer(arguments[0].text()));
}

template <int sign>
Value add_quantities(Arguments arguments) {
  __extension__ using Nanos = __int128;
  constexpr Nanos billion = 1'000'000'000;
  const Quantity a = quantity_in(arguments[0]);
  const Quantity b = quantity_in(arguments[1]);
  const Nanos sum = a.whole * billion + a.nanos + sign * (b.whole * billion + b.nanos);
  constexpr Nanos most = std::numeric_limits<std::int64_t>::max();
  return quantity_value({static_cast<std::int64_t>(std::clamp(sum / billion, -most, most)),
                         static_cast<std::int32_t>(sum % billion)},
                        is_held_as_integer(arguments[0]) && is_held_as_integer(arguments[1]));
}

void add_quantity_functions(cel::Library& library) {
  library.since(28);
  library.add("quantity(string) -> kubernetes.Quantity", to_quantity, Price::scan);
  library.add(
      "isQuantity(string) -> bool",
      [](Arguments a) { return Value::boolean(read_quantity(a[0].text()).has_value()); },
      Price::scan);
  library.add("sign(kubernetes.Quantity) -> int", [](Arguments a) {
    const double value = quantity_in(a[0]).value();
    return Value::integer(value < 0 ? -1 : value > 0 ? 1 : 0);
  });
  library.add("kubernetes.Quantity .isInteger() -> bool",
              [](Arguments a) { return a[0].keys()[0]; });
  library.add("kubernetes.Quantity .asInteger() -> int", [](Arguments a) {
    return is_held_as_integer(a[0]) ? a[0].items()[0] : Value::error("the quantity is no integer");
  });
  library.add("kubernetes.Quantity .asApproximateFloat() -> double",
              [](Arguments a) { return Value::real(quantity_in(a[0]).value()); });
  for (const std::string_view other : {quantity_type, std::string_view("int")}) {
    library.add(say("{} .add({}) -> {}", quantity_type, other, quantity_type), add_quantities<1>);
    library.add(say("{} .sub({}) -> {}", quantity_type, other, quantity_type), add_quantities<-1>);
  }
  cel::add_ranking(library, quantity_type);
}

constexpr std::string_view format_names[] = {"dns1123Label",
                                             "dns1123LabelPrefix",
                                             "dns1123Subdomain",
                                             "dns1123SubdomainPrefix",
                                             "dns1035Label",
                                             "dns1035LabelPrefix",
                                             "qualifiedName",
                                             "labelValue",
                                             "uri",
                                             "uuid",
                                             "byte",
                                             "date",
                                             "datetime"};

bool has_format(std::string_view name, std::string text) {
  // A suffix will follow a prefix, so it may end in a dash.
  if (name.ends_with("Prefix") && text.size() > 1 && text.ends_with('-'))
    text.replace(text.size() - 2, 2, "a");
  if (name.starts_with("dns1123Label")) return validation::dns_label.accepts(text);
  if (name.starts_with("dns1123Subdomain")) return validation::dns_subdomain.accepts(text);
  if (name.starts_with("dns1035Label"))
    return validation::dns_label.accepts(text) && !validation::is_digits(text.substr(0, 1));
  if (name == "qualifiedName") return validation::qualified_name.accepts(text);
  if (name == "labelValue") return validation::label_value.accepts(text);
  return crd_schema::fits_format(name, text);
}

Value validate_format(Arguments arguments) {
  if (has_format(arguments[0].items()[0].text(), std::string(arguments[1].text())))
    return Value::optional(std::nullopt);
  return Value::optional(Value::list({Value::unknown("the server's words for a wrong format")}));
}

Value format_named(std::string_view name) {
  return Value::opaque(format_type, {Value::string(name)});
}

template <std::size_t... index>
void add_format_functions(cel::Library& library, std::index_sequence<index...> /*all*/) {
  library.since(31);
  (library.add(say("format.{}() -> {}", format_names[index], format_type),
               [](Arguments) { return format_named(format_names[index]); }),
   ...);
  library.add("format.named(string) -> optional(kubernetes.NamedFormat)", [](Arguments a) {
    const bool exists = std::ranges::count(format_names, a[0].text()) > 0;
    return Value::optional(exists ? std::optional(format_named(a[0].text())) : std::nullopt);
  });
  library.add("kubernetes.NamedFormat .validate(string) -> optional(list(string))", validate_format,
              Price::validation);
}

/// Only their types matter, since `authorizer` is always unknown.
void add_authorizer_functions(cel::Library& library) {
  library.since(27);
  const cel::Implementation unknown = [](Arguments) { return Value::unknown("authorization"); };
  for (const std::string_view name : {"path", "group", "resource", "subresource", "namespace",
                                      "name", "check", "fieldSelector", "labelSelector"})
    library.add(say("authorizer .{}(string) -> authorizer", name), unknown);
  library.add("authorizer .serviceAccount(string, string) -> authorizer", unknown);
  library.add("authorizer .allowed() -> bool", unknown);
  library.add("authorizer .errored() -> bool", unknown);
  library.add("authorizer .reason() -> string", unknown);
  library.add("authorizer .error() -> string", unknown);
}

}  // namespace

const cel::Library& kubernetes_library() {
  static const cel::Library all = [] {
    cel::Library library = cel::base_library();
    add_quantity_functions(library);
    add_format_functions(library, std::make_index_sequence<std::size(format_names)>());
    add_authorizer_functions(library);
    return library;
  }();
  return all;
}

}  // namespace risk
