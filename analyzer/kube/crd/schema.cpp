#include "analyzer/kube/crd/schema.h"

#include <unordered_map>

#include "analyzer/base/text.h"
#include "analyzer/yaml/path.h"
#include "analyzer/yaml/rebuild.h"

namespace risk::crd_schema {
namespace {

bool is_forbidden_null(const Node& value, const Node& schema) {
  return value.is_null() && schema.is_map() && !is_set(schema, "nullable");
}

/// Applies `rewrite` to each child and its schema. An unchanged value stays the same Node.
template <typename Rewrite>
Node rewrite_children(const Node& value, const Node& schema, Rewrite rewrite) {
  if (value.is_list()) {
    return map_items(value, [&](const Node& item) { return rewrite(item, schema["items"]); });
  }
  return map_entries(value, [&](const Entry& entry) {
    return rewrite(entry.value, field_schema(schema, entry.key));
  });
}

struct Pruning {
  std::string path;
  bool is_resource = false;
  bool preserves = false;  ///< A list hands this on to its items.
};

Node prune_at(const Node& value, const Node& schema, const Pruning& place, Faults& dropped) {
  const bool preserves = place.preserves || is_set(schema, preserve_key);
  if (value.is_list()) {
    std::size_t index = 0;
    return rewrite_children(value, schema, [&](const Node& item, const Node& item_schema) {
      const Pruning next{.path = item_path(place.path, item, index++), .preserves = preserves};
      return prune_at(item, item_schema, next, dropped);
    });
  }
  const bool is_resource = place.is_resource || is_set(schema, embedded_key);
  return map_entries(value, [&](const Entry& entry) {
    const auto& [key, field] = entry;
    const Node& known = field_schema(schema, key);
    if (is_resource && is_resource_key(key)) return field;
    const std::string path = key_path(place.path, key);
    if (known.exists()) return prune_at(field, known, {.path = path}, dropped);
    if (preserves) return field;
    dropped.push_back({path, field, "is not in the schema"});
    return Node();
  });
}

}  // namespace

std::string describe(const Faults& faults) {
  const std::string first = say("{} {}", faults.front().path, faults.front().problem);
  if (faults.size() == 1) return first;
  return say("{} (and {})", first, count_of(faults.size() - 1, "more fault"));
}

const Node& field_schema(const Node& schema, std::string_view key) {
  const Node& named = schema["properties"][key];
  return named.is_missing() ? schema["additionalProperties"] : named;
}

std::string_view type_name(const Node& schema) {
  return is_set(schema, int_or_string_key) ? "integer or string" : schema["type"].text();
}

bool is_resource_key(std::string_view key) {
  return is_one_of(key, {"apiVersion", "kind", "metadata"});
}

Node item_identity(const Node& list_schema, const Node& item) {
  const std::string_view type = list_schema[list_type_key].text();
  if (type == "set") return item;
  if (type != "map") return {};
  std::vector<Entry> keys;
  for (const Node& key : list_schema[list_keys_key].items()) {
    const Node& given = item[key.text()];
    keys.push_back(
        {std::string(key.text()),
         given.exists() ? given : field_schema(list_schema["items"], key.text())["default"]});
  }
  return Node::map(std::move(keys));
}

std::vector<Node> former_items(const Node& list_schema, const Node& list, const Node& former) {
  std::unordered_map<std::uint64_t, Node> by_identity;
  if (list_schema[list_type_key].text() == "map") {
    for (const Node& item : former.items()) {
      by_identity.emplace(item_identity(list_schema, item).hash(), item);
    }
  }
  std::vector<Node> matches;
  for (const Node& item : list.items()) {
    matches.push_back(by_identity[item_identity(list_schema, item).hash()]);
  }
  return matches;
}

Node with_defaults(const Node& value, const Node& schema) {
  if (!schema.is_map()) return value;
  const bool replaced = is_forbidden_null(value, schema) && schema["default"].exists();
  Node filled = replaced ? schema["default"] : value;
  for (const Entry& property : schema["properties"].entries()) {
    const Node& fallback = property.value["default"];
    if (filled.is_map() && fallback.exists() && filled[property.key].is_missing()) {
      filled = filled.with(property.key, fallback);
    }
  }
  return rewrite_children(filled, schema, with_defaults);
}

Node without_nulls(const Node& value, const Node& schema) {
  if (!schema.is_map()) return value;
  return rewrite_children(value, schema, [&](const Node& child, const Node& known) {
    const bool drops =
        value.is_map() && is_forbidden_null(child, known) && !known["default"].exists();
    return drops ? Node() : without_nulls(child, known);
  });
}

Pruned prune(const Node& value, const Node& schema, bool is_resource) {
  Pruned pruned;
  pruned.value = prune_at(value, schema, {.is_resource = is_resource}, pruned.dropped);
  return pruned;
}

}  // namespace risk::crd_schema
