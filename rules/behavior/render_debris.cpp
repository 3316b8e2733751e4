#include <re2/re2.h>

#include <algorithm>
#include <array>
#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/model/changed_texts.h"
#include "analyzer/model/custom/custom_resources.h"

namespace risk::rules::behavior::render_debris {
namespace {

/// What Go prints when a template goes wrong without failing. The one group is the debris.
struct Debris {
  RE2 pattern;
  Wording name;
  Wording origin;
};

const std::array<Debris, 7>& all_debris() {
  static const std::array<Debris, 7> debris{{
      {RE2(R"((%![a-zA-Z]?\((?:[\w.*\[\] {}]+=|<nil>|MISSING|BAD[A-Z]+|NOVERB)[^)]{0,40}\)?))"),
       "a printf error", "printf got an argument that does not fit its verb"},
      {RE2(R"((<no value>))"), "<no value>", "The template read a key that is not set"},
      {RE2(R"((<nil>))"), "<nil>", "The template printed a value that is null"},
      {RE2(R"((?:^|[^\w.${])(map\[(?:[\w./-]+:[^\]]{0,40}\]?|\](?:$|\W))))"), "a printed map",
       "The template printed a map without toYaml or toJson"},
      {RE2(R"((\{\{-? *(?:\$?\.(?:Values|Release|Chart)\.[\w.]+|include "[\w.-]+")))"),
       "an unrendered template", "The chart did not pass the value through tpl"},
      {RE2(R"((illegal base64 data at input byte|error (?:converting YAML to JSON|unmarshaling JSON): ))"),
       "an error message", "A function of the template failed, and gave its error as the result"},
      {RE2(R"((?:^|[=:] ?["']?)([1-9](?:\.\d+)?e\+(?:0[6-9]|1\d))["']?$)"),
       "a number in exponent form", "Helm reads large numbers as floats, and prints them so"},
  }};
  return debris;
}

/// A comment does nothing, and a script or template may look for debris on purpose.
bool is_inert(std::string_view line) {
  static const RE2 test(
      R"((?:[=!]=|" =) *\\?["']<n|\b(?:eq|ne|grep|sed|replace|contains)\b.*["'/]<n)");
  return line.starts_with('#') || line.starts_with("//") || RE2::PartialMatch(line, test);
}

std::optional<std::string> find_in(std::string_view text, const Debris& debris) {
  std::string found;
  for (const std::string_view line : split_lines(text)) {
    if (RE2::PartialMatch(trim(line), debris.pattern, &found) && !is_inert(trim(line)))
      return found;
  }
  return std::nullopt;
}

/// In a file, such a number may be a float that is meant. Elsewhere it is harm if it was whole.
bool is_meant_as_float(const ChangedText& text, const std::string& number) {
  const bool is_file = contains(trim(text.after), "\n") || contains(text.after, "{");
  const std::string whole = to_text(static_cast<std::int64_t>(std::stod(number)));
  return is_file && !has_word(text.before, whole);
}

bool is_harmless(const ChangedText& text, const Debris& debris, const std::string& found) {
  if (find_in(text.before, debris)) return true;
  if (&debris == &all_debris().back()) return is_meant_as_float(text, found);
  // Controllers that deploy charts, or fill in templates of their own, are handed such text.
  return found.starts_with("{{") &&
         (is_custom(text.object.id) || contains_any(text.after, {"{{- ", "{{ if "}));
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  std::set<std::pair<Id, std::string_view>> reported;
  for (const ChangedText& text : upgrade.derived<ChangedTexts>().all) {
    if (!contains_any(text.after, {"%!", "<n", "map[", "{{", "e+", "illegal base64", "error "}))
      continue;
    for (const Debris& debris : all_debris()) {
      const std::optional<std::string> found = find_in(text.after, debris);
      if (!found || is_harmless(text, debris, *found)) continue;
      const Id& id = text.object.id;
      if (!reported.emplace(id, debris.name.text).second) break;
      findings.push_back(
          {.subject = id,
           .at = text.at,
           .key = std::string(debris.name.text),
           .message = tell("{} has {} in {}", id, Text(debris.name), as_name(text.path)),
           .impact = tell("{}. Whatever reads it gets that text in place of the setting",
                          Text(debris.origin))});
      break;
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/render-debris",
    .severity = Severity::warning,
    .summary =
        "A changed string holds what a template prints by mistake, such as `%!d(...)`, `<no "
        "value>` or `map[...]`.",
    .fix = "Give the value the type and the key that the new chart expects, or mend the template.",
    .many = "{} objects hold the debris of a template",
    .check = check};

}  // namespace risk::rules::behavior::render_debris
