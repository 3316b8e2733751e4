#include "renderers/html/side_by_side.h"

#include <algorithm>
#include <utility>

#include "analyzer/report/field_text.h"
#include "analyzer/yaml/json.h"
#include "analyzer/yaml/writer.h"
#include "renderers/html/element.h"

namespace risk::renderers::web {
namespace {

/// A value laid out like YAML, for reading only.
Strings outline(const Node& value) {
  if (value.is_missing()) return {};
  Strings lines;
  const auto nest = [&](const Strings& inner, std::string_view first) {
    for (const std::string& line : inner) {
      lines.push_back(say("{}{}", &line == inner.data() ? first : "  ", line));
    }
  };
  for (const Node& item : value.items()) nest(outline(item), "- ");
  for (const auto& [key, child] : value.entries()) {
    const Strings inner = outline(child);
    const bool is_inline = inner.size() == 1 && (child.is_scalar() || child.size() == 0);
    lines.push_back(key + (is_inline ? ": " + inner.front() : ":"));
    if (!is_inline) nest(inner, "  ");
  }
  if (!lines.empty()) return lines;
  const std::string text = to_text(value);
  for (const std::string_view line : split_lines(text)) lines.emplace_back(line);
  return lines.empty() ? Strings{"\"\""} : lines;
}

bool is_break(std::string_view text, std::size_t at) {
  return at >= text.size() || contains(" ,:;=/@\"'()[]{}", text.substr(at, 1));
}

/// `text` with the words marked in which it differs from `other`.
std::string marked(std::string_view text, std::string_view other) {
  const std::size_t shorter = std::min(text.size(), other.size());
  std::size_t head = 0;
  while (head < shorter && text[head] == other[head]) ++head;
  while (head > 0 && !is_break(text, head - 1)) --head;
  std::size_t tail = 0;
  while (head + tail < shorter && text[text.size() - 1 - tail] == other[other.size() - 1 - tail]) {
    ++tail;
  }
  while (tail > 0 && !is_break(text, text.size() - tail)) --tail;
  if (head + tail == 0) return escape_markup(text);
  return escape_markup(text.substr(0, head)) +
         text_element("mark", text.substr(head, text.size() - head - tail)) +
         escape_markup(text.substr(text.size() - tail));
}

std::string cell(std::string_view action, const Strings& own, const Strings& other, std::size_t i) {
  if (i >= own.size()) return "<td></td>";
  return element(say(R"(td class="{}")", action), marked(own[i], i < other.size() ? other[i] : ""));
}

std::string paired_rows(const Strings& removed, const Strings& added) {
  std::string rows;
  for (std::size_t i = 0; i < std::max(removed.size(), added.size()); ++i) {
    rows += element("tr", cell("removed", removed, added, i) + cell("added", added, removed, i));
  }
  return rows;
}

std::string wide_row(std::string_view text) {
  return element("tr", text_element(R"(td class="hunk" colspan="2")", text));
}

std::string unified_rows(const Strings& lines) {
  std::string rows;
  Strings removed;
  Strings added;
  for (const std::string& line : lines) {
    const std::string text = line.substr(line.empty() ? 0 : 1);
    if (line.starts_with('-') || line.starts_with('+')) {
      (line.starts_with('-') ? removed : added).push_back(text);
      continue;
    }
    rows += paired_rows(std::exchange(removed, {}), std::exchange(added, {}));
    const std::string same = element(R"(td class="same")", escape_markup(text));
    rows +=
        line.starts_with("@@") ? wide_row(line == "@@" ? "⋯" : line) : element("tr", same + same);
  }
  return rows + paired_rows(removed, added);
}

std::string value_rows(const report::Field& field) {
  if (!field.lines.empty()) return unified_rows(field.lines);
  if (field.redacted) return wide_row(say("{} {}", field.action, report::field_values(field)));
  const Node& from = field.old_value;
  const Node& to = field.new_value;
  if (from.is_scalar() && to.is_scalar() && from.type() != to.type()) {
    return paired_rows({to_json(from)}, {to_json(to)});
  }
  return paired_rows(outline(from), outline(to));
}

}  // namespace

std::string side_by_side(const report::Change& change) {
  std::string bodies;
  if (change.content.exists()) {
    const std::string tone = change.action == report::Action::added ? "added" : "removed";
    bodies = element("tr", text_element(say(R"(td class="whole {}" colspan="2")", tone),
                                        join(yaml_lines(change.content), "\n")));
  }
  for (const report::Field& field : change.fields) {
    std::string title = escape_markup(field.path);
    if (field.drift) title += R"( <span class="tag warning">overwrites a live edit</span>)";
    bodies += element(field.noise ? R"(tbody class="noise")" : "tbody",
                      element("tr", element(R"(th colspan="2")", title)) + value_rows(field));
  }
  return bodies.empty() ? "" : element(R"(table class="diff")", bodies);
}

}  // namespace risk::renderers::web
