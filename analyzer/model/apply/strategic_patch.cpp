#include "analyzer/model/apply/strategic_patch.h"

#include <algorithm>
#include <unordered_map>

#include "analyzer/base/text.h"

namespace risk {
namespace {

using Groups = std::unordered_map<std::uint64_t, std::vector<Node>>;

Groups group_by_key(const Node& list, const Schema& schema) {
  Groups groups;
  for (const Node& item : list.items()) groups[patch_key_of(item, schema).hash()].push_back(item);
  return groups;
}

Node keys_of(const Node& list, const Schema& schema) {
  std::vector<Node> keys;
  for (const Node& item : list.items()) keys.push_back(patch_key_of(item, schema));
  return Node::list(std::move(keys));
}

Node stated_fields(const Node& map) {
  std::vector<Node> names;
  for (const Entry& entry : map.entries()) {
    if (entry.value.exists()) names.push_back(Node::string(entry.key));
  }
  return names.empty() ? Node() : Node::list(std::move(names));
}

bool has_other_fields(const Node& from, const Node& to) {
  return std::ranges::any_of(from.entries(),
                             [&](const Entry& entry) { return to[entry.key].is_missing(); });
}

/// The server stored an earlier null in a map as an empty value, so this one changes nothing.
bool restates_empty_value(const Node& from, const Node& to, const Schema& map) {
  return map.type() == Schema::Type::map && to.is_null() && from.is_string() &&
         (from.size() == 0 || (map[""].type() == Schema::Type::quantity && from.text() == "0"));
}

class PatchMaker {
 public:
  PatchMaker(PatchOf half, std::vector<MergeFailure>& failures)
      : changes_(half == PatchOf::changes), failures_(failures) {}

  Node value(const Node& from, const Node& to, const Schema& schema) {
    if (from == to) return {};
    if (from.is_map() && to.is_map() && !schema.patch_replaces()) return map(from, to, schema);
    if (schema.patch_merges() && from.is_list() && from.size() > 0 && to.is_list()) {
      return list(from, to, schema);
    }
    return changes_ ? to : Node();
  }

 private:
  Node map(const Node& from, const Node& to, const Schema& schema) {
    std::vector<Entry> patch;
    for (const auto& [key, wanted] : to.entries()) {
      const Node& held = from[key];
      if (held == wanted || restates_empty_value(held, wanted, schema)) continue;
      const std::optional<Schema> place = schema.field(key);
      if (!place && !changes_ && held.type() == wanted.type() &&
          (held.is_map() || held.is_list())) {
        failures_.push_back({.cause = MergeFailure::Cause::unknown_field, .at = wanted});
      }
      Node change = value(held, wanted, place.value_or(Schema()));
      if (!change.is_missing()) patch.push_back({key, std::move(change)});
    }
    for (const Entry& entry : from.entries()) {
      if (!changes_ && to[entry.key].is_missing()) patch.push_back({entry.key, Node::null()});
    }
    if (schema.retains_keys() && (!patch.empty() || has_other_fields(from, to))) {
      const Node fields = stated_fields(to);
      if (fields.exists()) patch.push_back({std::string(directive::retain), fields});
    }
    return patch.empty() ? Node() : Node::map(std::move(patch), to.line());
  }

  Node list(const Node& from, const Node& to, const Schema& schema) {
    if (!have_keys(from, to, schema)) return changes_ ? to : Node();
    Groups held = group_by_key(from, schema);
    std::vector<Node> patch = pair_items(held, to, schema);
    const Node order = keys_of(to, schema);
    if (changes_) check_order(patch, to, schema);
    for (const Node& item : from.items()) {
      std::vector<Node>& unpaired = held[patch_key_of(item, schema).hash()];
      if (changes_ || unpaired.empty()) continue;
      unpaired.clear();
      patch.push_back(Node::map({{std::string(directive::remove), patch_key_of(item, schema)}}));
    }
    if (patch.empty() && (!changes_ || order == keys_of(from, schema))) return {};
    return Node::map({{std::string(directive::items), Node::list(std::move(patch))},
                      {std::string(directive::order), order}},
                     to.line());
  }

  /// Items that share a key pair up from the last to the first. Those paired leave `held`.
  std::vector<Node> pair_items(Groups& held, const Node& to, const Schema& schema) {
    Groups wanted = group_by_key(to, schema);
    std::vector<Node> patch;
    for (const Node& first : to.items()) {
      const Node& key = patch_key_of(first, schema);
      std::vector<Node>& olds = held[key.hash()];
      for (std::vector<Node>& news = wanted[key.hash()]; !news.empty(); news.pop_back()) {
        if (olds.empty()) {
          if (changes_) patch.push_back(news.back());
          continue;
        }
        const Node change = value(olds.back(), news.back(), schema.item());
        if (change.exists()) patch.push_back(change.with(schema.patch_key(), key));
        olds.pop_back();
      }
    }
    return patch;
  }

  bool have_keys(const Node& from, const Node& to, const Schema& schema) {
    for (const Node* side : {&to, &from}) {
      for (const Node& item : side->items()) {
        if (!patch_key_of(item, schema).is_missing()) continue;
        failures_.push_back({.at = to,
                             .detail = say("{} has no {}, which is the key of the list",
                                           side == &to ? "an item" : "an item in the cluster",
                                           schema.patch_key())});
        return false;
      }
    }
    return true;
  }

  /// The patch holds items of one key together, and must still follow the manifest's order.
  void check_order(const std::vector<Node>& patch, const Node& to, const Schema& schema) {
    auto next = patch.begin();
    for (const Node& item : to.items()) {
      if (next != patch.end() && patch_key_of(*next, schema) == patch_key_of(item, schema)) ++next;
    }
    if (next == patch.end()) return;
    failures_.push_back(
        {.at = to,
         .detail = say("items with the same {} stand apart, with a changed item between them",
                       schema.patch_key())});
  }

  bool changes_;
  std::vector<MergeFailure>& failures_;
};

}  // namespace

Node make_patch(const Node& from, const Node& to, const Schema& schema, PatchOf half,
                std::vector<MergeFailure>& failures) {
  return PatchMaker(half, failures).value(from, to, schema);
}

const Node& patch_key_of(const Node& item, const Schema& list) {
  if (!item[directive::remove].is_missing()) return item[directive::remove];
  return list.patch_key().empty() ? item : item[list.patch_key()];
}

}  // namespace risk
