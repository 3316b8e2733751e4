#include <algorithm>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"

// A version's items sort as versions do: three numbers, whether it is a release, and the
// identifiers of a pre-release, of which numbers come before words.
namespace risk::cel {
namespace {

std::optional<std::int64_t> version_number(std::string_view digits) {
  const std::optional<std::int64_t> number = parse_integer(digits);
  return number && *number >= 0 && std::to_string(*number) == digits ? number : std::nullopt;
}

bool is_identifier(std::string_view text) {
  return !text.empty() &&
         std::ranges::all_of(text, [](char c) { return is_letter(c) || is_digit(c) || c == '-'; });
}

/// Drops a leading "v" and leading zeros, and fills in a missing minor or patch number.
std::string normalized_version(std::string_view text) {
  if (text.starts_with('v')) text.remove_prefix(1);
  Strings parts;
  for (std::string_view part : split(text, '.')) {
    while (parts.size() < 3 && part.size() > 1 && part[0] == '0' && is_digit(part[1]))
      part.remove_prefix(1);
    parts.emplace_back(part);
  }
  if (parts.size() < 3) parts.resize(3, "0");
  return join(parts, ".");
}

Value to_semver(Arguments arguments) {
  const std::string whole = arguments.back().is_true() ? normalized_version(arguments[0].text())
                                                       : std::string(arguments[0].text());
  const std::string_view text = std::string_view(whole).substr(0, whole.find('+'));
  const std::string_view core = text.substr(0, text.find('-'));
  bool is_valid = text.size() == whole.size() ||
                  std::ranges::all_of(split(std::string_view(whole).substr(text.size() + 1), '.'),
                                      is_identifier);
  std::vector<Value> items;
  for (const std::string_view part : split(core, '.')) {
    const std::optional<std::int64_t> number = version_number(part);
    is_valid &= number.has_value();
    items.push_back(Value::integer(number.value_or(0)));
  }
  is_valid &= items.size() == 3;
  items.push_back(Value::boolean(core.size() == text.size()));
  if (core.size() < text.size()) {
    for (const std::string_view part : split(text.substr(core.size() + 1), '.')) {
      const std::optional<std::int64_t> number = version_number(part);
      is_valid &= number || (is_identifier(part) && !std::ranges::all_of(part, is_digit));
      items.push_back(number ? Value::integer(*number) : Value::string(part));
    }
  }
  return is_valid ? Value::opaque("kubernetes.Semver", std::move(items))
                  : Value::error("invalid semantic version");
}

}  // namespace

void add_ranking(Library& library, std::string_view type) {
  library.add(say("{} .isLessThan({}) -> bool", type, type),
              [](Arguments a) { return Value::boolean(sorts_before(a[0], a[1])); });
  library.add(say("{} .isGreaterThan({}) -> bool", type, type),
              [](Arguments a) { return Value::boolean(sorts_before(a[1], a[0])); });
  library.add(say("{} .compareTo({}) -> int", type, type), [](Arguments a) {
    return Value::integer(sorts_before(a[0], a[1]) ? -1 : sorts_before(a[1], a[0]) ? 1 : 0);
  });
}

void add_semver(Library& library) {
  library.since(33);
  for (const std::string_view parameters : {"string", "string, bool"}) {
    library.add(say("semver({}) -> kubernetes.Semver", parameters), to_semver, Price::scan);
    library.add(
        say("isSemver({}) -> bool", parameters),
        [](Arguments a) { return Value::boolean(!to_semver(a).is_failure()); }, Price::scan);
  }
  library.add("kubernetes.Semver .major() -> int", [](Arguments a) { return a[0].items()[0]; });
  library.add("kubernetes.Semver .minor() -> int", [](Arguments a) { return a[0].items()[1]; });
  library.add("kubernetes.Semver .patch() -> int", [](Arguments a) { return a[0].items()[2]; });
  add_ranking(library, "kubernetes.Semver");
}

}  // namespace risk::cel
