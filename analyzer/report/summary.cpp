#include "analyzer/report/summary.h"

#include <algorithm>
#include <map>
#include <utility>

#include "analyzer/base/unicode.h"
#include "analyzer/yaml/json.h"

namespace risk::report {
namespace {

/// "repository:tag@digest" as its repository and the rest.
std::pair<std::string, std::string> split_image(const std::string& image) {
  const std::string_view name = std::string_view(image).substr(0, image.find('@'));
  const std::size_t colon = name.find(':', name.rfind('/') + 1);
  if (colon != std::string_view::npos) return {image.substr(0, colon), image.substr(colon + 1)};
  return {std::string(name), image.substr(name.size())};
}

/// A digest says nothing to people beside a tag that changes too.
std::string short_version(const std::string& version, const std::string& other) {
  const std::size_t at = version.find('@');
  if (at == std::string::npos) return version.empty() ? "latest" : version;
  const bool same_tag = at == 0 || version.substr(0, at) == other.substr(0, other.find('@'));
  return same_tag ? shorten(version, at + 21) : version.substr(0, at);
}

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

std::string verdict_summary(const Report& report, const std::vector<Entry>& entries) {
  std::size_t broken = 0;
  std::size_t accepted = 0;
  bool changes = false;
  for (const Release& release : report.releases) {
    broken += release.error ? 1 : 0;
    accepted += release.suppressed.size();
    changes = changes || !release.changes.empty();
  }
  Strings parts;
  if (broken > 0) parts.push_back(count_of(broken, "release") + " not analysed");
  if (!entries.empty()) parts.push_back(count_entries(entries));
  if (accepted > 0) parts.push_back(count_of(accepted, "accepted risk"));
  if (parts.empty()) return changes ? "no risk found" : "no changes";
  return join(parts, ", ");
}

std::string short_name(const ObjectName& object, const Release& release) {
  return object.ns == release.ns ? object.kind + " " + object.name : to_text(object);
}

std::string change_title(const Change& change, const Release& release) {
  std::string title = short_name(change.object, release);
  if (change.from) {
    if (change.from->kind == change.object.kind) title.erase(0, change.object.kind.size() + 1);
    title = short_name(*change.from, release) + " → " + title;
  }
  if (change.lifecycle == "crds") return title + " (crds/)";
  return is_one_of(change.lifecycle, {"hook", "test"}) ? say("{} ({})", title, change.lifecycle)
                                                       : title;
}

std::string to_text(const Location& location) {
  std::string text = location.file;
  if (location.line > 0) text += say(":{}", location.line);
  if (location.template_path.empty() || location.template_path == location.file) return text;
  return say("{} ({})", text, location.template_path);
}

std::string to_text(const ImageChange& image) {
  const auto [old_name, old_version] = split_image(image.old_image);
  const auto [new_name, new_version] = split_image(image.new_image);
  const std::string from = short_version(old_version, new_version);
  const std::string to = short_version(new_version, old_version);
  if (image.old_image.empty()) return say("{} {} (new)", new_name, to);
  if (image.new_image.empty()) return say("{} {} (gone)", old_name, from);
  if (old_name == new_name) return say("{} {} → {}", old_name, from, to);
  return say("{} {} → {} {}", old_name, from, new_name, to);
}

std::string how_to_accept(const Finding& finding) {
  const std::string object = finding.object.kind + "/" + finding.object.name;
  const bool is_plain = shell_quote(object) == object && !contains_any(object, {",", ":"});
  return "{rule: " + finding.rule +
         ", object: " + (is_plain ? object : to_json(Node::string(object))) + ", reason: ...}";
}

std::vector<Restart> restarts_of(const Release& release) {
  std::vector<Restart> restarts;
  std::map<std::string, std::size_t> by_reasons;
  std::map<std::string, std::string> last_kinds;
  for (const Change& change : release.changes) {
    if (!change.restarts_pods) continue;
    const std::string reasons = join(change.restart_reasons, ", ");
    const auto [place, is_new] = by_reasons.try_emplace(reasons, restarts.size());
    if (is_new) restarts.push_back({{}, reasons});
    Strings& workloads = restarts[place->second].workloads;
    std::string name = short_name(change.object, release);
    // Changes come sorted by kind, so that one mention of a kind serves several.
    if (std::exchange(last_kinds[reasons], change.object.kind) == change.object.kind)
      name.erase(0, change.object.kind.size() + 1);
    workloads.push_back(std::move(name));
  }
  return restarts;
}

bool is_notable(const Change& change) {
  return change.action != Action::changed ||
         std::any_of(change.fields.begin(), change.fields.end(),
                     [](const Field& field) { return !field.noise; });
}

std::size_t noise_count(const Release& release) {
  std::size_t count = 0;
  for (const Change& change : release.changes) {
    for (const Field& field : change.fields) count += field.noise ? 1 : 0;
  }
  return count;
}

std::string count_changes(const Release& release) {
  Strings counts;
  for (const Action action :
       {Action::changed, Action::added, Action::removed, Action::renamed, Action::kept}) {
    const auto count = std::count_if(
        release.changes.begin(), release.changes.end(),
        [&](const Change& change) { return change.action == action && is_notable(change); });
    if (count > 0) counts.push_back(say("{} {}", count, action));
  }
  return join(counts, ", ");
}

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
