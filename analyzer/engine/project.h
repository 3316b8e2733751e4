#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/base/text.h"
#include "analyzer/kube/id.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// What an Argo CD AppProject lets one Application do.
class Project {
 public:
  /// An Application gives its cluster by one of the two. What is not known is empty, and fits.
  struct Destination {
    std::string name;
    std::string server;
    std::string ns;
  };

  Project(Node project, Destination destination, const Strings& repositories);

  std::string_view name() const { return project_["metadata"]["name"].text(); }
  const Destination& destination() const { return destination_; }
  /// The Application's own that are not among the `sourceRepos`.
  const Strings& refused_repositories() const { return refused_repositories_; }

  /// In the Application's cluster.
  bool permits_namespace(std::string_view ns) const;
  bool permits_kind(const Id& id) const;

  /// Whether it may refuse something that `former` let through. Null stands for no limits.
  bool is_stricter_than(const Project* former) const;

 private:
  Node project_;
  Destination destination_;
  Strings refused_repositories_;
};

}  // namespace risk
