#include "analyzer/model/apply/server_side_apply.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "analyzer/model/apply/field_set.h"
#include "analyzer/model/apply/list_order.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

using Failures = std::vector<MergeFailure>;

Node merge(const Node& live, const Node& desired, const Schema& schema);

Node merge_lists(const Node& live, const Node& desired, const Schema& schema) {
  std::vector<KeyedItem> held;
  std::unordered_map<std::uint64_t, Node> held_by_key;
  for (const Node& item : live.items()) {
    held.push_back({apply_key_of(item, schema).hash(), item});
    // Live items that share a key give way to the manifest's.
    if (!held_by_key.emplace(held.back().key, item).second) held_by_key[held.back().key] = Node();
  }
  std::vector<KeyedItem> stated;
  for (const Node& item : desired.items()) {
    const std::uint64_t key = apply_key_of(item, schema).hash();
    stated.push_back({key, merge(held_by_key[key], item, schema.item())});
  }
  return Node::list(in_merged_order(stated, held), desired.line());
}

/// A null over a block removes nothing by itself: only pruning does.
Node merge(const Node& live, const Node& desired, const Schema& schema) {
  if (live == desired || schema.is_atomic() || live.size() == 0) return desired;
  if (live.is_list() && is_keyed_list(schema) && (desired.is_list() || desired.is_null())) {
    return merge_lists(live, desired, schema);
  }
  if (!live.is_map() || !(desired.is_map() || desired.is_null())) return desired;
  std::vector<Entry> changes;
  for (const auto& [key, value] : desired.entries()) {
    changes.push_back({key, merge(live[key], value, schema[key])});
  }
  return with_entries(live, std::move(changes), desired.line());
}

/// Removes what Helm owned and nobody owns now. A structure goes whole, with its defaults.
Node prune(const Node& node, const Schema& schema, const FieldSet& owned, const FieldSet& kept) {
  if (owned.is_leaf() || schema.is_atomic()) return node;
  if (node.is_list() && is_keyed_list(schema)) {
    std::vector<Node> items;
    for (const Node& item : node.items()) {
      const Node key = apply_key_of(item, schema);
      if (owned.item(key).member && !kept.item(key).member) continue;
      const Node rest = prune(item, schema.item(), owned.item(key), kept.item(key));
      if (rest.exists()) items.push_back(rest);
    }
    return Node::list(std::move(items), node.line());
  }
  const Node pruned = map_entries(node, [&](const Entry& entry) {
    const FieldSet& mine = owned.field(entry.key);
    const FieldSet& wanted = kept.field(entry.key);
    const Schema place = schema[entry.key];
    // Each key of a map has an owner, even where the inputs do not show it.
    const bool by_key = place.type() == Schema::Type::map && !place.is_atomic();
    if (!mine.empty() && wanted.empty() && !by_key) return Node();
    return prune(entry.value, place, mine, wanted);
  });
  return pruned.size() == 0 && !pruned.is(node) ? Node() : pruned;
}

/// Whoever filled in a field that the manifest left blank has taken it over.
Node without_filled_blanks(const Node& previous, const Node& live) {
  const bool is_blank = previous.is_null() || (previous.is_string() && previous.size() == 0);
  if (is_blank && live.is_string() && live.size() > 0) return {};
  if (previous == live) return previous;
  return map_entries(previous, [&](const Entry& entry) {
    return without_filled_blanks(entry.value, live[entry.key]);
  });
}

Node item_with_key(const Node& list, const Node& key) {
  for (const Node& item : list.items()) {
    const bool matches = std::ranges::all_of(key.entries(), [&](const Entry& field) {
      const Node& value = item[field.key];
      return value.exists() ? value == field.value : field.value.text() == "TCP";
    });
    if (key.is_map() && matches) return item;
  }
  return {};
}

void find_conflicts(const Node& live, const Node& desired, const Schema& schema,
                    const FieldSet& rival, std::string_view manager, Failures& failures) {
  if (!live.exists() || desired.is_missing() || live == desired) return;
  const bool whole = live.is_scalar() || (live.is_list() && !is_keyed_list(schema));
  if (schema.is_atomic() || (whole && rival.is_leaf())) {
    failures.push_back({.cause = MergeFailure::Cause::conflict,
                        .at = desired,
                        .detail = std::string(manager),
                        .live = live});
    return;
  }
  for (const auto& [name, owned] : rival.fields) {
    find_conflicts(live[name], desired[name], schema[name], owned, manager, failures);
  }
  std::vector<const FieldSet*> items;
  for (const auto& [hash, owned] : rival.items) items.push_back(&owned);
  std::ranges::sort(items, {}, [](const FieldSet* owned) { return to_text(owned->key); });
  for (const FieldSet* owned : items) {
    find_conflicts(item_with_key(live, owned->key), item_with_key(desired, owned->key),
                   schema.item(), *owned, manager, failures);
  }
}

void check_lists(const Node& node, const Schema& schema, Failures& failures) {
  if (schema.type() == Schema::Type::any) return;
  for (const auto& [key, value] : node.entries()) {
    if (value.is_map() || value.is_list()) check_lists(value, schema[key], failures);
  }
  std::unordered_set<std::uint64_t> seen;
  for (const Node& item : node.items()) {
    check_lists(item, schema.item(), failures);
    if (!is_keyed_list(schema)) continue;
    const Node key = apply_key_of(item, schema);
    if (item.is_null()) {
      failures.push_back({.at = node, .detail = "an item is null"});
    } else if (schema.item().name() == "ObjectReference" && !item["name"].exists()) {
      // Other names that are keys default to the empty string.
      failures.push_back({.at = item, .detail = "an item has no name"});
    } else if (!seen.insert(key.hash()).second) {
      failures.push_back(
          {.cause = MergeFailure::Cause::repeated_key, .at = item, .detail = describe_key(key)});
    }
  }
}

}  // namespace

Applied server_side_merge(const Node& previous, const Node& desired, const Node& live,
                          const Schema& schema) {
  Applied applied;
  FieldSet owned;
  FieldSet kept;
  owned.add_declared(without_filled_blanks(previous, live), schema);
  kept.add_declared(desired, schema);
  for (const Node& entry : live["metadata"]["managedFields"].items()) {
    if (entry["subresource"].text() == "status") continue;
    if (is_release_manager(entry)) {
      owned.add_managed(entry["fieldsV1"]);
      continue;
    }
    FieldSet rival;
    rival.add_managed(entry["fieldsV1"].without("f:status"));
    kept.add_managed(entry["fieldsV1"]);
    find_conflicts(live, desired, schema, rival, entry["manager"].text_or("another manager"),
                   applied.failures);
  }
  applied.effective = prune(merge(live, desired, schema), schema, owned, kept);
  return applied;
}

std::vector<MergeFailure> keyed_list_failures(const Node& manifest, const Schema& schema) {
  Failures failures;
  check_lists(manifest, schema, failures);
  return failures;
}

}  // namespace risk
