#include "analyzer/pipeline/notes/warnings.h"

#include <re2/re2.h>

#include <algorithm>

#include "analyzer/source/helm/added_template.h"

namespace risk {
namespace {

bool warns(std::string_view text) {
  static const RE2 word(
      R"((?i:\bwarning\b|deprecat|\bbreaking\b|no longer)|\b(?:WARN|ERROR|REMOVED|CAUTION)\b|⚠)");
  return RE2::PartialMatch({text.data(), text.size()}, word);
}

/// Without the frame that many charts draw around a warning.
std::string_view unframed(std::string_view line) {
  constexpr std::string_view frame = "#*=!-| \t\r";
  line.remove_prefix(std::min(line.find_first_not_of(frame), line.size()));
  return line.substr(0, line.find_last_not_of(frame) + 1);
}

/// A warning that differs only in its versions, or in a list at its end, is not new.
std::string gist_of(std::string text) {
  constexpr std::size_t opening = 100;
  std::erase_if(text, [](char letter) { return letter >= '0' && letter <= '9'; });
  return text.substr(0, opening);
}

/// NOTES.txt and, of each named template with a warning that it leads to, the lines that warn or
/// decide something. Empty if nothing warns.
std::string source_of_warnings(const ChartContents& chart) {
  const auto notes = chart.templates.find(std::string(notes_template));
  if (notes == chart.templates.end()) return "";
  std::string source;
  for (const std::string_view text : with_included(chart, {notes->second})) {
    if (!warns(text)) continue;
    for (const std::string_view line : split_lines(text)) {
      if (warns(line) || contains(line, "{{")) source += say("{}\n", line);
    }
  }
  return source.empty() ? "" : source + notes->second;
}

bool may_warn_anew(const Rendering& before, const Rendering& after) {
  const std::string source = source_of_warnings(after.chart());
  if (source.empty()) return false;
  if (source != source_of_warnings(before.chart())) return true;
  return std::ranges::any_of(changed_keys(before, after), [&](const ValuesKey& key) {
    return has_word(source, "Values." + join(key, "."));
  });
}

}  // namespace

Strings warnings_in(std::string_view notes) {
  constexpr std::ptrdiff_t most_title_spaces = 2;
  constexpr std::size_t long_enough = 300;
  constexpr std::size_t longest_line = 2000;  // Anything longer is data, and no sentence.
  Strings warnings;
  bool is_open = false;
  for (const std::string_view whole : split_lines(notes)) {
    const std::string_view line = unframed(whole.size() > longest_line ? "" : whole);
    const bool is_title = is_open && std::ranges::count(warnings.back(), ' ') <= most_title_spaces;
    if (line.empty()) {
      is_open = is_title;
    } else if (warns(line) && !is_title) {
      warnings.emplace_back(line);
      is_open = true;
    } else if (is_open && warnings.back().size() < long_enough) {
      warnings.back() += say(" {}", line);
    }
  }
  return warnings;
}

Strings new_warnings(const Rendering& before, const Rendering& after) {
  if (!after.can_render() || !may_warn_anew(before, after)) return {};
  Strings warnings = warnings_in(after.notes());
  if (warnings.empty()) return warnings;
  std::set<std::string> said;
  for (const std::string& warning : warnings_in(before.notes())) said.insert(gist_of(warning));
  std::erase_if(warnings,
                [&](const std::string& warning) { return said.contains(gist_of(warning)); });
  return warnings;
}

}  // namespace risk
