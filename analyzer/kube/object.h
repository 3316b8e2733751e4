#pragma once

#include <span>
#include <string>
#include <vector>

#include "analyzer/kube/id.h"
#include "analyzer/yaml/documents.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// Not all that is rendered is managed by Helm.
enum class Lifecycle {
  managed,
  hook,
  test,
  crds,     ///< From `crds/`: created on install, never upgraded or deleted.
  outside,  ///< Only in the cluster.
};

struct Origin {
  std::string file;
  int line = 0;
  std::string template_path;
  std::size_t bytes = 0;
  bool has_ignored_rest = false;  ///< See Document.
};

/// Payloads of Secrets are sealed in all three trees: see Node::secret.
struct Object {
  Id id;
  std::string api_version;
  Lifecycle lifecycle = Lifecycle::managed;
  Node declared;   ///< As the chart renders it; missing outside the release.
  Node live;       ///< As the snapshot has it, before the upgrade; missing if it does not.
  Node effective;  ///< As the API server holds it, with defaults and live fields. Set in a World.
  Origin origin;
  std::vector<RepeatedKey> repeated_keys;
  /// For an object outside the release that another release of the repository declares: that one's
  /// name. It has `declared` in place of `live`.
  std::string owner;
  /// A workload that is deleted already, and stands for the pods or claims that it has left.
  bool is_remnant = false;
};

constexpr std::string_view hook_annotation = "helm.sh/hook";

std::string_view annotation_of(const Node& object, std::string_view key);

/// An empty `ns` removes it.
Node with_namespace(const Node& tree, std::string_view ns);

/// Searches objects that are sorted by id.
const Object* find_sorted(std::span<const Object> objects, const Id& id);

}  // namespace risk
