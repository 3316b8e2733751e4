#include "analyzer/report/field_text.h"

#include <algorithm>

#include "analyzer/base/unicode.h"
#include "analyzer/yaml/json.h"

namespace risk::report {
namespace {

/// A list or map in YAML's flow style, which is shorter to read than JSON.
std::string flow_text(const Node& value) {
  Strings parts;
  for (const Node& item : value.items()) parts.push_back(flow_text(item));
  for (const risk::Entry& entry : value.entries()) {
    if (entry.key != "description") parts.push_back(entry.key + ": " + flow_text(entry.value));
  }
  // Long and of least interest, so last.
  if (!value["description"].is_missing())
    parts.push_back("description: " + flow_text(value["description"]));
  if (value.is_list()) return "[" + join(parts, ", ") + "]";
  if (value.is_map()) return "{" + join(parts, ", ") + "}";
  return contains(value.text(), ",") ? to_json(value) : risk::to_text(value);
}

/// Quotes what could be taken for another type, so that `"80"` → `80` shows.
std::string value_text(const Node& value, const Node& other) {
  if (value.is_map() || value.is_list()) return flow_text(value);
  const bool retyped = other.exists() && other.type() != value.type();
  const bool padded = trim(value.text()).size() != value.text().size();
  return retyped || padded ? to_json(value) : risk::to_text(value);
}

}  // namespace

std::string short_path(std::string_view path) {
  for (const std::string_view way :
       {"spec.jobTemplate.spec.template.spec.", "spec.template.spec."}) {
    if (path.starts_with(way)) path.remove_prefix(way.size());
  }
  const std::string brief = replace_all(replace_all(path, "[name=", "["), "[flag=", "[");
  return replace_all(replace_all(brief, ".schema.openAPIV3Schema", ""), ".properties.", ".");
}

std::string field_values(const Field& field, std::size_t width) {
  if (!field.lines.empty()) return "";
  if (field.redacted) return std::string(secret_mask);
  // The path gives the name of a list's item already.
  const auto shown = [&](const Node& value) {
    const bool is_named =
        value.size() > 1 && field.path.ends_with(say("[name={}]", value["name"].text()));
    return is_named ? value.without("name") : value;
  };
  std::string from = value_text(shown(field.old_value), field.new_value);
  std::string to = value_text(shown(field.new_value), field.old_value);
  if (field.old_value.is_missing()) return shorten(to, width);
  if (field.new_value.is_missing()) return shorten(from, width);

  auto same = static_cast<std::size_t>(
      std::mismatch(from.begin(), from.end(), to.begin(), to.end()).first - from.begin());
  if (std::max(from.size(), to.size()) > width && same > width / 2) {
    same -= width / 4;
    while ((from[same] & 0xc0) == 0x80) --same;  // Not inside a character.
    from = "…" + from.substr(same);
    to = "…" + to.substr(same);
  }
  return shorten(from, width) + " → " + shorten(to, width);
}

}  // namespace risk::report
