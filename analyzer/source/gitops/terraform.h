#pragma once

#include <map>
#include <set>

#include "analyzer/source/git/file_tree.h"

namespace risk::repo {

/// Tells the files of Terraform or OpenTofu that have a say in what is deployed to a cluster from
/// those that only set up DNS, databases and the like. It goes by their text, and evaluates
/// nothing.
class TerraformInput {
 public:
  explicit TerraformInput(const FileTree& tree) : tree_(tree) {}

  bool has(const std::string& path) const;

 private:
  struct Modules {
    std::set<std::string> deploying;  ///< Folders with a `helm_release` or a Kubernetes resource.
    /// The code of those, and of the modules that call them at any depth.
    std::map<std::string, std::string> code;
  };

  const Modules& modules() const;
  bool sets_used_variable(const std::string& path) const;

  const FileTree& tree_;
  mutable std::optional<Modules> modules_;
};

}  // namespace risk::repo
