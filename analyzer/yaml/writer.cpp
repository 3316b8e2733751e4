#include "analyzer/yaml/writer.h"

#include <algorithm>
#include <array>
#include <utility>

#include "analyzer/yaml/json.h"
#include "analyzer/yaml/scalar.h"

namespace risk {
namespace {

constexpr std::array<std::string_view, 4> leading_keys{"apiVersion", "kind", "metadata", "name"};

bool has_children(const Node& value) {
  return (value.is_map() || value.is_list()) && value.size() > 0;
}

std::string quoted_if_needed(std::string_view text) {
  const std::optional<Node> read_back = plain_scalar(text, 0);
  const bool is_plain =
      read_back && read_back->is_string() && trim(text) == text && !text.ends_with(':') &&
      !contains("!&*?|>%@`\"'#,[]{}:=<", text.substr(0, 1)) && text != "-" &&
      !text.starts_with("- ") && !text.starts_with("---") && !contains_any(text, {": ", " #"}) &&
      std::ranges::none_of(text, [](unsigned char c) { return c < ' ' || c == 0x7f; });
  return is_plain ? std::string(text) : json_string(text);
}

std::string block_header(std::string_view text) {
  const bool starts_indented = text.substr(text.find_first_not_of('\n')).starts_with(' ');
  return say("|{}{}", starts_indented ? "2" : "",
             text.ends_with("\n\n") ? "+" : (text.ends_with('\n') ? "" : "-"));
}

std::string inline_text(const Node& value) {
  if (value.is_secret()) return std::string(secret_mask);
  if (is_block_scalar(value)) return block_header(value.text());
  return value.is_string() ? quoted_if_needed(value.text()) : to_json(value);
}

}  // namespace

bool is_block_scalar(const Node& value) { return contains(trim(value.text()), "\n"); }

YamlLayout::YamlLayout(const Node& tree) {
  if (!tree.is_missing()) add({&tree, 0, {}, 0}, "");
}

void YamlLayout::add(const Spot& spot, std::string lead) {
  const std::size_t own = spots.size();
  const Node& value = *spot.value;
  const bool has_key = own > 0 && spots[spot.parent].value->is_map();
  spots.push_back(spot);
  if (has_key || !has_children(value)) {
    lines.push_back({own, lead});
    lead.assign(lead.size() + (has_key ? 2 : 0), ' ');
  }
  // Only the first line inside an item has its dash.
  const auto next_lead = [&] { return std::exchange(lead, std::string(lead.size(), ' ')); };
  if (is_block_scalar(value)) {
    std::size_t number = 0;
    for (const std::string_view text : split_lines(value.text()))
      lines.push_back({own, lead, ++number, text});
  }
  for (std::size_t index = 0; index < value.items().size(); ++index)
    add({&value.item(index), own, {}, index}, next_lead() + "- ");
  for (const std::string_view key : leading_keys) {
    if (!value[key].is_missing()) add({&value[key], own, key, 0}, next_lead());
  }
  for (const Entry& entry : value.entries()) {
    if (std::ranges::count(leading_keys, entry.key) == 0)
      add({&entry.value, own, entry.key, 0}, next_lead());
  }
}

std::string YamlLayout::spell(const Line& line, std::string_view key, const Node& value) const {
  const Spot& spot = spots[line.spot];
  if (line.spot == 0 || !spots[spot.parent].value->is_map()) return line.lead + inline_text(value);
  return line.lead + quoted_if_needed(key) +
         (has_children(value) ? ":" : ": " + inline_text(value));
}

Strings yaml_lines(const Node& tree) {
  const YamlLayout layout(tree);
  Strings lines;
  for (const YamlLayout::Line& line : layout.lines) {
    const YamlLayout::Spot& spot = layout.spots[line.spot];
    lines.push_back(line.number > 0 ? line.lead + std::string(line.text)
                                    : layout.spell(line, spot.key, *spot.value));
  }
  return lines;
}

}  // namespace risk
