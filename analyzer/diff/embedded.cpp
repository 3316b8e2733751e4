#include "analyzer/diff/embedded.h"

#include <algorithm>
#include <map>
#include <mutex>
#include <unordered_map>

#include "analyzer/base/error.h"
#include "analyzer/base/hash.h"
#include "analyzer/base/limits.h"
#include "analyzer/base/text.h"
#include "analyzer/diff/toml.h"
#include "analyzer/kube/sealing.h"
#include "analyzer/yaml/documents.h"

namespace risk {
namespace {

std::string extension_of(std::string_view name) {
  const std::size_t dot = name.rfind('.');
  return dot == std::string_view::npos ? "" : lower(name.substr(dot + 1));
}

/// Spares the parser prose and queries, which it is slow to take for one long scalar.
bool may_be_collection(std::string_view text) {
  if (contains_any(text, {": ", ":\n", ":\t", "\r"}) || text.ends_with(':')) return true;
  return std::ranges::any_of(split_lines(text), [](std::string_view line) {
    const std::string_view start = trim(line).substr(0, 1);
    return !start.empty() && (contains("-?[{!&%:", start) || (start[0] & 0x80) != 0);
  });
}

Node read_yaml_file(std::string_view text) {
  std::vector<Node> roots;
  try {
    for (const Document& document : read_documents({"", std::string(text)})) {
      const bool loses = document.has_ignored_rest || !document.repeated_keys.empty();
      if (loses || document.root.is_scalar()) return {};
      roots.push_back(seal_secrets(document.root));
    }
  } catch (const Error&) {
    return {};
  }
  if (roots.empty()) return {};
  return roots.size() == 1 ? roots.front() : Node::list(std::move(roots));
}

/// Several rules, the diff and the redactor each open a changed file, in every assessment.
Node parse_yaml_file(std::string_view text) {
  constexpr std::size_t most_bytes = 16 * limits::mebibyte;
  static std::mutex mutex;
  static std::unordered_map<std::uint64_t, Node> parsed;
  static std::size_t bytes = 0;
  const std::uint64_t hash = keyed_hash(text);
  {
    const std::scoped_lock lock(mutex);
    if (const auto known = parsed.find(hash); known != parsed.end()) return known->second;
  }
  if (!may_be_collection(text)) return {};
  Node root = read_yaml_file(text);
  const std::scoped_lock lock(mutex);
  if ((bytes += text.size()) > most_bytes) {
    parsed.clear();
    bytes = text.size();
  }
  parsed.emplace(hash, root);
  return root;
}

/// A key that is given several times holds the list of its values.
Node settings_map(const std::map<std::string_view, std::vector<Node>>& settings) {
  std::vector<Entry> entries;
  entries.reserve(settings.size());
  for (const auto& [key, values] : settings) {
    entries.push_back({std::string(key), values.size() == 1 ? values.front() : Node::list(values)});
  }
  return Node::map(std::move(entries));
}

/// INI and properties files: `key = value` lines, perhaps under `[section]` headings.
Node parse_settings(std::string_view text, std::string_view separators) {
  const std::string joined = replace_all(text, "\\\n", "");
  std::map<std::string_view, std::map<std::string_view, std::vector<Node>>> sections;
  std::string_view section;
  for (std::string_view line : split_lines(joined)) {
    line = trim(line);
    if (line.empty() || contains("#;!", line.substr(0, 1))) continue;
    if (line.starts_with('[') && line.ends_with(']')) {
      section = line.substr(1, line.size() - 2);
      if (!sections.try_emplace(section).second) return {};  // Merging them would mix them up.
      continue;
    }
    const std::size_t end = line.find_first_of(separators);
    const std::string_view key = trim(line.substr(0, end));
    if (end == std::string_view::npos || key.empty() || contains(key, " ")) return {};
    sections[section][key].push_back(Node::string(trim(line.substr(end + 1))));
  }
  const Node top = settings_map(sections[""]);
  std::vector<Entry> entries(top.entries().begin(), top.entries().end());
  for (const auto& [name, settings] : sections) {
    if (top[name].exists()) return {};
    if (!name.empty()) entries.push_back({std::string(name), settings_map(settings)});
  }
  return Node::map(std::move(entries));
}

}  // namespace

bool names_structured_file(std::string_view name) {
  return is_one_of(extension_of(name), {"yaml", "yml", "json", "dockerconfigjson", "toml", "ini",
                                        "properties", "env", "conf", "cfg", "cnf"});
}

Node parse_embedded(std::string_view name, std::string_view text) {
  const std::string extension = extension_of(name);
  if (is_one_of(extension, {"yaml", "yml", "json"})) return parse_yaml_file(text);
  if (extension == "properties") return parse_settings(text, "=:");
  if (extension == "toml") return parse_toml(text);
  if (trim(text).starts_with('{') && trim(text).ends_with('}')) return parse_yaml_file(text);
  if (!contains(trim(text), "\n") && !names_structured_file(name)) return {};
  if (text.starts_with("#!") || is_one_of(extension, {"sh", "py", "lua", "sql", "txt", "md"}))
    return {};
  if (Node settings = parse_settings(text, "="); settings.exists()) return settings;
  const Node yaml = parse_yaml_file(text);
  return yaml.exists() ? yaml : parse_toml(text);
}

}  // namespace risk
