#pragma once

#include <functional>
#include <map>
#include <mutex>
#include <set>

#include "analyzer/source/gitops/inventory/inventory.h"

namespace risk::repo {

/// What Helm prints for each chart of a release, in order.
using RenderCharts = std::function<std::vector<Source>(const ReleaseSpec&)>;

/// An object that a release renders, and that matters to Argo CD itself.
struct RenderedResource {
  Resource resource;
  FindWritten definition;  ///< Empty if its unit's files show where it is written.
};

/// Whether a look at its files and values suggests that a release renders Applications, projects or
/// the Secrets of clusters. Rendering every release to be sure would cost too much.
bool may_be_parent(const ReleaseSpec& spec, const FileTree& tree);

/// Of these folders of charts, those whose path is in a YAML file of another.
std::set<std::string> charts_named_by_others(const FileTree& tree,
                                             const std::set<std::string>& charts);

/// Renders parents. Threads and both revisions share one, so an unchanged parent is rendered once.
class ParentRenders {
 public:
  explicit ParentRenders(RenderCharts render) : render_(std::move(render)) {}

  /// `cluster` is where the resources end up. Throws what rendering throws.
  std::vector<RenderedResource> resources_of(const ReleaseSpec& parent, const std::string& cluster,
                                             const FileTree& tree) const;

 private:
  using Renders = std::vector<std::vector<Document>>;

  const Renders& charts_of(const ReleaseSpec& parent) const;

  RenderCharts render_;
  mutable std::mutex mutex_;
  mutable std::map<std::string, Renders> rendered_;
  mutable std::map<std::string, std::exception_ptr> failed_;
};

}  // namespace risk::repo
