#pragma once

#include "analyzer/source/gitops/flux/artifact.h"
#include "analyzer/source/gitops/inventory/inventory.h"

namespace risk::repo {

/// What a Flux Kustomization builds.
struct BuildInput {
  const Artifact* artifact = nullptr;
  std::string folder;  ///< In the artifact.
  Node edits;          ///< A kustomization without resources, to lay on top.
};

/// Follows the `sourceRef` of the Kustomizations of one revision.
class KustomizationSources {
 public:
  KustomizationSources(const Revision& revision, std::set<std::string> foreign_sources)
      : revision_(revision), foreign_sources_(std::move(foreign_sources)) {}

  /// Throws Unresolved if the files are in no repository at hand.
  BuildInput input_of(const Resource& kustomization, const Inventory& inventory);

  /// This repository, as the GitRepository with this spec gives it.
  const Artifact& artifact_of(const Node& source_spec);

 private:
  const Artifact& artifact_in(const FileTree& tree, const Node& source_spec);
  const Artifact* generated_artifact(const Resource& kustomization, const Inventory& inventory);

  const Revision& revision_;
  std::set<std::string> foreign_sources_;
  std::map<std::pair<const void*, std::string>, Artifact> artifacts_;
};

/// For the `ref` of a GitRepository, in which Flux takes the most specific field.
std::string revision_named_by(const Node& ref);

/// The ArtifactGenerator that makes a Kustomization's source; null if there is none.
const Resource* generator_for(const Resource& kustomization, const Inventory& inventory);

}  // namespace risk::repo
