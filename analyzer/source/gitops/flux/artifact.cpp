#include "analyzer/source/gitops/flux/artifact.h"

#include <algorithm>

#include "analyzer/base/glob.h"
#include "analyzer/base/unicode.h"
#include "analyzer/source/gitops/release_spec.h"
#include "analyzer/yaml/path.h"

namespace risk::repo {
namespace {

/// A line in the format of .gitignore.
struct IgnorePattern {
  std::string glob;  ///< From the root.
  bool is_for_folders = false;
  bool includes = false;

  bool matches(const std::string& file) const {
    return path_matches(glob + "/*/**", file, shell_glob_match) ||
           (!is_for_folders && path_matches(glob, file, shell_glob_match));
  }
};

void add_patterns(std::string_view text, const std::string& folder,
                  std::vector<IgnorePattern>& patterns) {
  for (std::string_view line : split_lines(text)) {
    line = trim(line);
    if (line.empty() || line.starts_with('#')) continue;
    IgnorePattern pattern{.is_for_folders = line.ends_with('/'), .includes = line.starts_with('!')};
    if (pattern.includes) line.remove_prefix(1);
    if (pattern.is_for_folders) line.remove_suffix(1);
    const std::string base = contains(line, "/") ? folder : child_of(folder, "**");
    pattern.glob = child_of(base, line.substr(line.starts_with('/') ? 1 : 0));
    patterns.push_back(std::move(pattern));
  }
}

/// With the files behind links in their place. What leads out of the repository is left out.
Strings readable_files(const FileTree& tree, const std::string& place = "") {
  Strings files;
  for (const auto& [path, entry] : tree.entries()) {
    if (!lies_in(path, place) && !lies_in(place, path)) continue;
    try {
      for (std::string& file : tree.files_in(path)) files.push_back(std::move(file));
    } catch (const Error&) {
      continue;
    }
  }
  return files;
}

/// "apps/**" of "@fleet/apps/**".
std::string without_alias(std::string_view place) {
  const std::size_t slash = place.find('/');
  return slash == std::string_view::npos ? "" : path_from("", place.substr(slash + 1));
}

std::string before_wildcards(const std::string& glob) {
  const std::size_t wildcard = glob.find_first_of("*?[");
  return wildcard == std::string::npos ? glob : folder_of(glob.substr(0, wildcard));
}

/// Where one `copy` puts a file, as `cp` would; nothing if it does not take it.
std::optional<std::string> copied_to(const Node& copy, const std::string& file) {
  const std::string from = without_alias(copy["from"].text());
  const std::string to = without_alias(copy["to"].text());
  const std::string base = before_wildcards(from);
  if (base == from ? !lies_in(file, from) : !path_matches(from, file, shell_glob_match))
    return std::nullopt;
  for (const Node& excluded : copy["exclude"].items()) {
    if (path_matches(say("**/{}", excluded), file, shell_glob_match)) return std::nullopt;
  }
  if (file == from && !copy["to"].text().ends_with('/')) return to;
  return child_of(to, relative_to(base == from ? folder_of(from) : base, file));
}

}  // namespace

Artifact::Artifact(const FileTree& repository, std::string_view ignore) : repository_(repository) {
  Strings lists;
  for (const auto& [path, entry] : repository.entries()) {
    if (name_of(path) == ".sourceignore") lists.push_back(path);
  }
  // The last pattern that matches decides, and a folder's come after those above it.
  std::ranges::stable_sort(lists, {}, &std::string::size);
  std::vector<IgnorePattern> patterns;
  for (const std::string& list : lists)
    add_patterns(searchable_text(repository.read(list)), folder_of(list), patterns);
  add_patterns(ignore, "", patterns);
  if (patterns.empty()) return;
  for (const std::string& file : readable_files(repository)) {
    const auto last = std::find_if(patterns.rbegin(), patterns.rend(),
                                   [&](const auto& pattern) { return pattern.matches(file); });
    if (last == patterns.rend() || last->includes) origins_[file] = file;
  }
  make_tree();
}

Artifact::Artifact(const Artifact& source, const std::string& root, const Node& recipe)
    : repository_(source.repository_) {
  for (const Node& copy : recipe["copy"].items()) {
    if (const auto strategy = copy["strategy"].text_or("Overwrite"); strategy != "Overwrite")
      throw Unresolved(say("Its artifact is made with the strategy {}.", strategy));
    const std::string place = path_from(root, before_wildcards(without_alias(copy["from"].text())));
    for (const std::string& file : readable_files(source.tree(), place)) {
      if (!lies_in(file, place)) continue;
      if (const auto path = copied_to(copy, relative_to(root, file)))
        origins_[*path] = source.origin_of(file);
    }
  }
  make_tree();
}

void Artifact::make_tree() {
  TreeEntries entries;
  for (const auto& [path, origin] : origins_) entries[path].id = repository_.digest_of({origin});
  const BlobStore& store = *this;
  tree_ = std::make_unique<FileTree>("the artifact of " + repository_.label(), std::move(entries),
                                     store);
}

std::string Artifact::read(const std::string& path, const TreeEntry& /*entry*/) const {
  return repository_.read(origin_of(path)).bytes;
}

std::string Artifact::origin_of(const std::string& path) const {
  const auto found = origins_.find(path);
  return found == origins_.end() ? path : found->second;
}

std::string Artifact::origin_of_folder(const std::string& folder) const {
  for (const std::string& file : tree().paths_below(folder)) {
    const std::string origin = "/" + origin_of(file);
    const std::string tail = "/" + relative_to(folder, file);
    if (origin.ends_with(tail)) return path_from("", "." + origin.substr(0, origin.rfind(tail)));
  }
  return folder;
}

Overlay Artifact::stage(const std::string& folder, const Node& edits) const {
  Overlay overlay = stage_overlay(tree(), folder, edits);
  for (std::string& source : overlay.sources) source = origin_of(source);
  for (auto& [copy, path] : overlay.copies) path = origin_of(path);
  for (Overlay::Listed& listed : overlay.resources) listed.file = origin_of(listed.file);
  return overlay;
}

Strings paths_copied_by(const Node& object) {
  Strings paths;
  if (object["kind"].text() != "ArtifactGenerator") return paths;
  for (const Node& from : select(object, "spec.artifacts[].copy[].from")) {
    std::string path = before_wildcards(without_alias(from.text()));
    if (!path.empty()) paths.push_back(std::move(path));
  }
  return paths;
}

}  // namespace risk::repo
