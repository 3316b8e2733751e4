#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/yaml/node.h"

// A path reads `spec.containers[name=main].args[0]` or `data["policy.yaml"].rules`.
// A pattern may also hold `[]` for every item and `*` for every key.
namespace risk {

std::string key_path(std::string_view parent, std::string_view key);
std::string keyed_item_path(std::string_view parent, std::string_view key, std::string_view value);
std::string index_path(std::string_view parent, std::size_t index);
/// `[name=...]` for an item with a name, else its index.
std::string item_path(std::string_view parent, const Node& item, std::size_t index);

/// Every existing value that a path or pattern leads to.
std::vector<Node> select(const Node& root, std::string_view pattern);
/// The first of them, or a missing Node.
Node lookup(const Node& root, std::string_view pattern);
/// The last value on the way along a path that the tree has.
Node nearest(const Node& root, std::string_view path);
/// Whether a path is at or below a place that the pattern describes.
bool path_within(std::string_view pattern, std::string_view path);
/// Whether a path is at or above such a place.
bool path_leads_to(std::string_view path, std::string_view pattern);

/// Where `place`, a Node taken from this tree, is.
std::optional<std::string> path_to(const Node& root, const Node& place);

/// A copy with the value at a path replaced. Maps on the way are made; list items are not.
Node with_path(const Node& root, std::string_view path, const Node& value);

}  // namespace risk
