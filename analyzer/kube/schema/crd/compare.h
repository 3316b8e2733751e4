#pragma once

#include <string>
#include <vector>

#include "analyzer/yaml/node.h"

namespace risk::crd_schema {

/// One difference between two schemas, in terms of the resources that they describe.
struct Difference {
  enum class Kind {
    field_added,
    field_removed,     ///< And nothing keeps it as an unknown field.
    stops_preserving,  ///< Unknown fields here are now dropped.
    newly_required,    ///< With no default.
    retyped,
    narrowed,     ///< A limit that was there allows less.
    constrained,  ///< A limit is new, or changes in a way that cannot be ranked.
    loosened,
    cosmetic,  ///< Descriptions, defaults and the like.
  };
  Kind kind;
  std::string path;  ///< A pattern, as in yaml/path.h: `spec.ports[].name`.
  Node at;
  Node schema;  ///< The new schema for the path. Of its CEL rules it has only the new ones.
  /// For a changed limit, "maximum goes from 10 to 5". For a required field, its key: the path is
  /// that of its parent.
  std::string detail;
  /// The last field on the path, below the top level, that a resource may leave out; else empty.
  std::string optional_parent;
  Node lost_default;           ///< Of a field that was required before, too.
  bool was_free_form = false;  ///< The old schema named no field here, and the new one does.

  bool in_status() const;
  std::string subject() const;  ///< The field, for people.
  std::vector<Node> values_in(const Node& resource) const;
};

/// Looks only into the parts that differ.
std::vector<Difference> compare(const Node& before, const Node& after);

}  // namespace risk::crd_schema
