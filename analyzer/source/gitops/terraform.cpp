#include "analyzer/source/gitops/terraform.h"

#include <algorithm>
#include <cctype>
#include <filesystem>

namespace risk::repo {
namespace {

bool is_terraform_code(std::string_view path) { return ends_in_any(path, {".tf", ".tofu"}); }

/// The name before the equals sign; empty if the line assigns nothing.
std::string_view assigned_name(std::string_view line) {
  const std::size_t equals = line.find('=');
  return equals == std::string_view::npos ? "" : trim(line.substr(0, equals));
}

/// The folders that the `module` blocks of a folder's code name.
Strings modules_called_by(const std::string& folder, std::string_view code) {
  Strings called;
  for (const std::string_view line : split_lines(code)) {
    const auto pieces = split(line, '"');
    if (assigned_name(line) != "source" || pieces.size() < 3 || !pieces[1].starts_with('.'))
      continue;
    const auto path = std::filesystem::path("/" + folder) / pieces[1] / "";
    called.push_back(folder_of(path.lexically_normal().native().substr(1)));
  }
  return called;
}

/// The keys within maps are indented, or lie between braces.
Strings variables_set_in(std::string_view text) {
  Strings names;
  std::ptrdiff_t depth = 0;
  for (const std::string_view line : split_lines(text)) {
    const std::string_view name = assigned_name(line);
    if (!name.empty() && (depth <= 0 || line.starts_with(name))) names.emplace_back(name);
    depth += std::ranges::count(line, '{') - std::ranges::count(line, '}');
  }
  return names;
}

bool uses_variable(std::string_view code, const std::string& name) {
  const std::string use = "var." + name;
  for (auto at = code.find(use); at != std::string_view::npos; at = code.find(use, at + 1)) {
    const char next = at + use.size() < code.size() ? code[at + use.size()] : ' ';
    if (std::isalnum(static_cast<unsigned char>(next)) == 0 && next != '_') return true;
  }
  return false;
}

}  // namespace

bool TerraformInput::has(const std::string& path) const {
  if (ends_in_any(path, {".tfvars", ".tfvars.json"})) return sets_used_variable(path);
  if (is_terraform_code(path) && modules().code.contains(folder_of(path))) return true;
  // A module's templates and values decide what it installs, as much as the resource does.
  const bool may_be_read =
      is_terraform_code(path) || ends_in_any(path, {".tftpl", ".tpl"}) || is_yaml_file(path);
  return may_be_read && belongs_to_any(path, modules().deploying);
}

bool TerraformInput::sets_used_variable(const std::string& path) const {
  Strings names;
  if (path.ends_with(".json")) {
    const Node variables = tree_.document(path);
    for (const Entry& entry : variables.entries()) names.push_back(entry.key);
  } else {
    names = variables_set_in(tree_.read(path).bytes);
  }
  return std::ranges::any_of(modules().code, [&](const auto& module) {
    // Terraform loads such a file by itself, for the module beside it. Any other may go to any.
    if (contains(name_of(path), ".auto.") && module.first != folder_of(path)) return false;
    return std::ranges::any_of(
        names, [&](const std::string& name) { return uses_variable(module.second, name); });
  });
}

const TerraformInput::Modules& TerraformInput::modules() const {
  if (modules_) return *modules_;
  Strings files;
  for (const auto& [path, entry] : tree_.entries()) {
    if (entry.kind == TreeEntry::Kind::file && is_terraform_code(path)) files.push_back(path);
  }
  tree_.prepare(files);
  std::map<std::string, std::string> code;
  for (const std::string& file : files) code[folder_of(file)] += tree_.read(file).bytes + "\n";

  Modules& found = modules_.emplace();
  std::multimap<std::string, std::string> callers;
  for (const auto& [folder, text] : code) {
    for (const std::string& called : modules_called_by(folder, text))
      callers.emplace(called, folder);
    if (contains_any(
            text, {"\"helm_release\"", "resource \"kubernetes_", "resource \"kubectl_manifest\""}))
      found.deploying.insert(folder);
  }
  for (Strings open(found.deploying.begin(), found.deploying.end()); !open.empty();) {
    const std::string folder = open.back();
    open.pop_back();
    if (!found.code.emplace(folder, code[folder]).second) continue;
    const auto [first, last] = callers.equal_range(folder);
    for (auto next = first; next != last; ++next) open.push_back(next->second);
  }
  return found;
}

}  // namespace risk::repo
