#include "analyzer/pipeline/repository/crd_folders.h"

#include <algorithm>
#include <filesystem>

#include "analyzer/model/known_crds.h"
#include "analyzer/source/manifest_files.h"

namespace risk::repo {
namespace {

Manifest crds_in_tree(const FileTree& tree, const std::string& path) {
  if (!tree.exists(path)) throw Error(path, 0, say("{} has no such file or folder", tree.label()));
  Strings names = tree.files_in(path);
  if (!tree.is_file(path)) std::erase_if(names, std::not_fn(is_manifest_file));
  tree.prepare(names);
  std::vector<Source> files;
  for (const std::string& name : names) files.push_back(tree.read(name));
  return read_crds(path, files);
}

/// The path from the repository's root, if one of the revisions has it. It follows no link that
/// lies within the repository.
std::optional<std::string> tracked_path(const Repository& repository, const Comparison& trees,
                                        const std::string& given) {
  if (repository.root().empty()) return std::nullopt;
  const std::filesystem::path whole = std::filesystem::absolute(given).lexically_normal();
  std::filesystem::path above;
  for (const std::filesystem::path& name : whole) {
    above /= name;
    std::error_code absent;
    if (!std::filesystem::equivalent(above, repository.root(), absent)) continue;
    const std::string path = path_from("", whole.lexically_relative(above).native());
    return trees.head.exists(path) || trees.base.exists(path) ? std::optional(path) : std::nullopt;
  }
  return std::nullopt;
}

}  // namespace

Manifest read_crd_folders(const Repository& repository, const Comparison& trees,
                          const Configs& configs, const Strings& from_flags) {
  const FileTree& tree = configs.base_rules ? trees.base : trees.head;
  Manifest crds;
  const auto add = [&](Manifest more) { std::ranges::move(more, std::back_inserter(crds)); };
  for (const std::string& path : configs.ruling.crds)
    add(crds_in_tree(tree, path_from(configs.folder, path)));
  for (const std::string& given : from_flags) {
    const std::optional<std::string> path = tracked_path(repository, trees, given);
    add(path ? crds_in_tree(tree, *path) : read_crds(given, read_manifest_files(given)));
  }
  return crds;
}

}  // namespace risk::repo
