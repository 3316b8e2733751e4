#pragma once

#include <map>

#include "analyzer/source/gitops/inventory/inventory.h"

namespace risk::repo {

/// The AppProjects of one revision.
class KnownProjects {
 public:
  /// Any other object is passed over. One that a parent renders has had all its edits, so it counts
  /// before one that was read from a file or an overlay.
  void add(const Resource& resource, bool is_rendered);

  /// Gives the release the project that its Application names, if the repository has that.
  void assign(ReleaseSpec& spec) const;

 private:
  struct Candidate {
    Node project;
    std::string cluster;
    bool is_rendered;
  };

  std::multimap<std::string, Candidate, std::less<>> by_name_;
};

}  // namespace risk::repo
