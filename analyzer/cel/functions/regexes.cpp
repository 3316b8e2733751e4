#include <re2/re2.h>

#include <algorithm>
#include <map>
#include <memory>

#include "analyzer/base/text.h"
#include "analyzer/cel/characters.h"
#include "analyzer/cel/functions/functions.h"
#include "analyzer/cel/limits.h"

namespace risk::cel {
namespace {

/// It lasts until the next call.
const RE2& compiled_regex(std::string_view pattern) {
  constexpr std::size_t most_kept = 200;
  thread_local std::map<std::string, std::unique_ptr<RE2>, std::less<>> kept;
  if (const auto found = kept.find(pattern); found != kept.end()) return *found->second;
  if (kept.size() >= most_kept) kept.clear();
  RE2::Options options(RE2::Quiet);
  options.set_max_mem(std::int64_t{1} << 21);
  const std::string text(pattern);
  return *kept.emplace(text, std::make_unique<RE2>(text, options)).first->second;
}

/// A list of at most `most` matches; of all, if that is negative.
Value matches_of(Arguments arguments, std::int64_t most) {
  const std::string_view text = arguments[0].text();
  if (Value fault = check_regex(arguments[1].text()); fault.is_failure()) return fault;
  const RE2& regex = compiled_regex(arguments[1].text());
  const re2::StringPiece whole(text.data(), text.size());
  std::vector<Value> found;
  std::size_t last_end = std::string_view::npos;
  std::uint64_t scanned = 0;
  re2::StringPiece match;
  for (std::size_t at = 0; at <= text.size() && static_cast<std::int64_t>(found.size()) != most;) {
    // Each search may read all the rest, and with the whole of a large program.
    scanned += (text.size() - at) * static_cast<std::uint64_t>(regex.ProgramSize());
    if (scanned > 100 * limits::object_cost) return too_costly();
    if (!regex.Match(whole, at, text.size(), RE2::UNANCHORED, &match, 1)) break;
    const std::size_t end = static_cast<std::size_t>(match.data() - text.data()) + match.size();
    if (end != last_end) found.push_back(Value::string({match.data(), match.size()}));
    last_end = end;
    at = end +
         (match.empty() ? std::max<std::size_t>(1, first_character_size(text.substr(end))) : 0);
  }
  return Value::list(std::move(found));
}

Value matches(Arguments arguments) {
  const Value found = matches_of(arguments, 1);
  return found.is_failure() ? found : Value::boolean(!found.items().empty());
}

Value find_first(Arguments arguments) {
  const Value found = matches_of(arguments, 1);
  return found.is_failure() ? found : found.items().empty() ? Value::string("") : found.items()[0];
}

Value find_all(Arguments arguments) {
  return matches_of(arguments, arguments.size() > 2 ? arguments[2].as_integer() : -1);
}

}  // namespace

Value check_regex(std::string_view pattern) {
  const RE2& regex = compiled_regex(pattern);
  if (regex.ok()) return {};
  // Go allows larger programs, and has group names and classes that some releases of RE2 lack.
  const bool may_be_go = regex.error_code() == RE2::ErrorPatternTooLarge ||
                         regex.error_arg().starts_with("\\p") ||
                         (regex.error_arg() == "(?<" && !contains_any(pattern, {"(?<=", "(?<!"}));
  return may_be_go ? Value::unknown("a regular expression that RE2 does not take")
                   : Value::error("invalid regular expression");
}

void add_regexes(Library& library) {
  library.add("string .matches(string) -> bool", matches, Price::match);
  // The API server's estimate knows only the method.
  library.add("matches(string, string) -> bool", matches);
  library.add("string .find(string) -> string", find_first, Price::find);
  library.add("string .findAll(string) -> list(string)", find_all, Price::find);
  library.add("string .findAll(string, int) -> list(string)", find_all, Price::find);
}

}  // namespace risk::cel
