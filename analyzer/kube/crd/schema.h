#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "analyzer/yaml/node.h"

// What the API server does to a custom resource with its CRD's OpenAPI schema.
namespace risk::crd_schema {

constexpr std::string_view preserve_key = "x-kubernetes-preserve-unknown-fields";
constexpr std::string_view embedded_key = "x-kubernetes-embedded-resource";
constexpr std::string_view int_or_string_key = "x-kubernetes-int-or-string";
constexpr std::string_view list_type_key = "x-kubernetes-list-type";
constexpr std::string_view list_keys_key = "x-kubernetes-list-map-keys";
constexpr std::string_view map_type_key = "x-kubernetes-map-type";
constexpr std::string_view rules_key = "x-kubernetes-validations";

/// Something wrong at one place of a tree.
struct Fault {
  std::string path;
  Node at;
  std::string problem;  ///< Continues a sentence that starts with the path: "is required".
};
using Faults = std::vector<Fault>;

/// "spec.size is required", with how many more faults there are.
std::string describe(const Faults& faults);

inline bool is_set(const Node& schema, std::string_view flag) {
  return schema[flag].boolean_or(false);
}

/// The schema for a key of a map; missing if there is none.
const Node& field_schema(const Node& schema, std::string_view key);
/// "string", "integer or string" and so on; empty if any type will do.
std::string_view type_name(const Node& schema);
/// Whether it is a key that every resource has, whatever its schema says.
bool is_resource_key(std::string_view key);

/// What tells an item of a set or a keyed list from the others; missing in other lists.
Node item_identity(const Node& list_schema, const Node& item);
/// For each item of `list`, the item of `former` with the same keys, or a missing Node.
std::vector<Node> former_items(const Node& list_schema, const Node& list, const Node& former);

Node with_defaults(const Node& value, const Node& schema);
/// Without the nulls that the schema does not allow and has no default for.
Node without_nulls(const Node& value, const Node& schema);

struct Pruned {
  Node value;
  Faults dropped;
};
/// Drops the fields that the schema lacks. A resource keeps its apiVersion, kind and metadata.
Pruned prune(const Node& value, const Node& schema, bool is_resource = true);

}  // namespace risk::crd_schema
