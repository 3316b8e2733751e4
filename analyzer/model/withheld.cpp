#include "analyzer/model/withheld.h"

#include <algorithm>
#include <map>
#include <unordered_set>

#include "analyzer/base/base64.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

constexpr std::string_view mark = "(withheld)";

using Texts = std::unordered_set<std::string>;

/// Shorter values are ports and user names, which are everywhere.
Texts distinctive_values(const Node& secret) {
  constexpr std::size_t distinctive = 8;
  Texts values;
  for (const Entry& entry : secret["data"].entries()) {
    const std::string bytes = decode_base64(entry.value.reveal()).value_or("");
    if (bytes.size() < distinctive) continue;
    values.insert({bytes, std::string(trim(bytes)), std::string(entry.value.reveal())});
  }
  return values;
}

template <typename Predicate>
Node marked_where(const Node& map, Predicate is_secret) {
  return map_entries(map, [&](const Entry& entry) {
    return is_secret(entry.value.reveal()) ? Node::string(mark) : entry.value;
  });
}

/// Some tools keep a copy of the whole Secret in an annotation.
Node secret_without_values(const Node& secret) {
  const Texts values = distinctive_values(secret);
  const auto quotes_one = [&](std::string_view text) {
    return contains_any(text, {"\"data\"", "\"stringData\""}) ||
           std::any_of(values.begin(), values.end(),
                       [&](const std::string& value) { return contains(text, value); });
  };
  const Node& metadata = secret["metadata"];
  return secret.with("data", marked_where(secret["data"], [](std::string_view) { return true; }))
      .with("metadata",
            metadata.with("annotations", marked_where(metadata["annotations"], quotes_one)));
}

Node without_copies(const Node& node, const Texts& values, std::string_view key = {}) {
  const auto is_copy = [&](std::string_view text) { return values.contains(std::string(text)); };
  if (key == "data" && node.is_map()) return marked_where(node, is_copy);
  if (key == "env" && is_copy(node["value"].text())) return node.with("value", Node::string(mark));
  if (node.is_list())
    return map_items(node, [&](const Node& item) { return without_copies(item, values, key); });
  return map_entries(
      node, [&](const Entry& entry) { return without_copies(entry.value, values, entry.key); });
}

Node with_string_data_encoded(const Node& declared) {
  Node data = declared["data"];
  for (const Entry& entry : declared["stringData"].entries()) {
    data = data.with(entry.key, Node::secret(encode_base64(entry.value.reveal())));
  }
  return declared.with("data", data);
}

Node restored(const Node& live, const Node& declared) {
  if (!declared.exists() || live == declared) return live;
  if (live.is_list()) {
    return map_items(live, [&](const Node& item) {
      return restored(item, declared.item_with("name", item["name"].text()));
    });
  }
  if (!live.is_map()) return live.reveal() == mark ? declared : live;
  return map_entries(
      live, [&](const Entry& entry) { return restored(entry.value, declared[entry.key]); });
}

}  // namespace

void withhold_secrets(Manifest& live_objects) {
  Texts values;
  for (const Object& object : live_objects) {
    if (object.id.is("", "Secret")) values.merge(distinctive_values(object.live));
  }
  for (Object& object : live_objects) {
    object.live = object.id.is("", "Secret") ? secret_without_values(object.live)
                                             : without_copies(object.live, values);
  }
}

Manifest with_withheld_restored(const Inputs& inputs) {
  Manifest objects = inputs.live.objects;
  if (!inputs.live.withholds_secrets) return objects;
  std::map<Id, Object*> live;
  for (Object& object : objects) live[object.id] = &object;
  for (const Manifest* side : {&inputs.old_side, &inputs.new_side}) {
    for (const Object& object : *side) {
      Id id = object.id;
      if (id.ns.empty()) id.ns = inputs.target.ns;
      const auto found = live.find(id);
      if (found == live.end()) continue;
      found->second->live =
          restored(found->second->live, with_string_data_encoded(object.declared));
    }
  }
  return objects;
}

}  // namespace risk
