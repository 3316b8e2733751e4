#pragma once

#include <map>
#include <memory>

#include "analyzer/source/gitops/kustomize/overlay.h"

namespace risk::repo {

/// What Flux sees of a repository through one source: the files that are not ignored, or those
/// that an ArtifactGenerator copies, at their new paths.
class Artifact final : private BlobStore {
 public:
  /// Without what `.sourceignore` files and the source's own `ignore` patterns name.
  Artifact(const FileTree& repository, std::string_view ignore);
  /// An entry of an ArtifactGenerator's `artifacts`. Its paths start at `root`. Throws Unresolved
  /// if it does more than copy.
  Artifact(const Artifact& source, const std::string& root, const Node& recipe);
  Artifact(const Artifact&) = delete;
  Artifact& operator=(const Artifact&) = delete;

  const FileTree& repository() const { return repository_; }
  const FileTree& tree() const { return tree_ ? *tree_ : repository_; }
  /// Where the repository has a folder of the artifact.
  std::string origin_of_folder(const std::string& folder) const;
  /// The paths in the result are those of the repository.
  Overlay stage(const std::string& folder, const Node& edits) const;

 private:
  std::string read(const std::string& path, const TreeEntry& entry) const override;
  void prepare(const Strings& /*ids*/) const override {}
  std::string origin_of(const std::string& path) const;
  void make_tree();

  const FileTree& repository_;
  std::map<std::string, std::string> origins_;
  std::unique_ptr<FileTree> tree_;  ///< Null if it is the whole repository.
};

/// The files and folders that an object reads, if it is an ArtifactGenerator.
Strings paths_copied_by(const Node& object);

}  // namespace risk::repo
