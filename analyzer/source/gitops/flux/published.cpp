#include "analyzer/source/gitops/flux/published.h"

#include <algorithm>

#include "analyzer/source/gitops/flux/artifact.h"

namespace risk::repo {

bool is_published_kind(std::string_view kind) {
  return is_one_of(kind, {"OCIRepository", "Bucket"});
}

std::optional<std::string> published_root(const Strings& paths, const std::string& near,
                                          const Revision& revision) {
  for (std::size_t end = 0; end != std::string::npos; end = near.find('/', end + 1)) {
    const std::string root = near.substr(0, end);
    const auto is_here = [&](const std::string& path) {
      const std::string whole = child_of(root, path);
      return !path.empty() && (revision.tree.exists(whole) || revision.other.exists(whole));
    };
    if (std::ranges::any_of(paths, is_here)) return root;
  }
  return std::nullopt;
}

std::optional<std::string> root_of_generator(const Node& generator, const std::string& near,
                                             const Revision& revision) {
  if (generator["spec"]["sources"].item_with("kind", "GitRepository").exists()) return "";
  return published_root(paths_copied_by(generator), near, revision);
}

}  // namespace risk::repo
