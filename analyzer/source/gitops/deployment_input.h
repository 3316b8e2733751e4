#pragma once

#include <set>

#include "analyzer/source/gitops/terraform.h"

namespace risk::repo {

/// Tells the files of a tree that some tool may deploy to a cluster, whether we can read that
/// tool's format or not, from documentation, code and the settings of other programs.
class DeploymentInput {
 public:
  explicit DeploymentInput(const FileTree& tree);

  bool has(const std::string& path) const;

 private:
  bool is_input(const std::string& path) const;
  bool fits_a_chart(const std::string& path) const;

  const FileTree& tree_;
  TerraformInput terraform_;
  Strings charts_;
  std::set<std::string> bundles_;  ///< The folders that have a fleet.yaml.
};

}  // namespace risk::repo
