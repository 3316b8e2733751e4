#pragma once

#include <algorithm>
#include <vector>

#include "analyzer/yaml/node.h"

namespace risk {

/// A list with `change(item)` for each item. It is the very same Node if no item changes, or if it
/// is not a list.
template <typename Change>
Node map_items(const Node& list, Change change) {
  const std::span<const Node> items = list.items();
  std::vector<Node> changed;
  for (std::size_t index = 0; index < items.size(); ++index) {
    Node item = change(items[index]);
    if (item.is(items[index])) continue;
    if (changed.empty()) changed.assign(items.begin(), items.end());
    changed[index] = std::move(item);
  }
  return changed.empty() ? list : Node::list(std::move(changed), list.line());
}

/// The same for a map, with `change(entry)` as each value. A missing value removes the key.
template <typename Change>
Node map_entries(const Node& map, Change change) {
  const std::span<const Entry> entries = map.entries();
  std::vector<Entry> changed;
  for (std::size_t index = 0; index < entries.size(); ++index) {
    Node value = change(entries[index]);
    if (value.is(entries[index].value)) continue;
    if (changed.empty()) changed.assign(entries.begin(), entries.end());
    changed[index].value = std::move(value);
  }
  return changed.empty() ? map : Node::map(std::move(changed), map.line());
}

/// The same for every string at any depth.
template <typename Change>
Node with_strings(const Node& tree, const Change& change) {
  if (tree.is_string()) return change(tree);
  if (tree.is_list())
    return map_items(tree, [&](const Node& item) { return with_strings(item, change); });
  return map_entries(tree, [&](const Entry& entry) { return with_strings(entry.value, change); });
}

/// A copy of a map, or a new map, with several keys set at once. A missing value removes the key.
inline Node with_entries(const Node& map, std::vector<Entry> changes, int line) {
  if (changes.empty() && map.is_map()) return map;
  std::vector<Entry> entries(map.entries().begin(), map.entries().end());
  std::vector<Entry> additions;
  for (Entry& change : changes) {
    const auto at = std::partition_point(
        entries.begin(), entries.end(), [&](const Entry& entry) { return entry.key < change.key; });
    if (at != entries.end() && at->key == change.key) {
      at->value = std::move(change.value);
    } else {
      additions.push_back(std::move(change));
    }
  }
  entries.insert(entries.end(), additions.begin(), additions.end());
  return Node::map(std::move(entries), line);
}

}  // namespace risk
