#include "analyzer/model/withheld.h"

#include <algorithm>
#include <map>

#include "analyzer/base/base64.h"
#include "analyzer/yaml/rebuild.h"

namespace risk {
namespace {

/// Whether `text` could be what was saved as `marked`.
bool fits_marks(std::string_view marked, std::string_view text) {
  std::size_t mark = marked.find(withheld_mark);
  if (mark == std::string_view::npos || !text.starts_with(marked.substr(0, mark))) return false;
  text.remove_prefix(mark);
  while (true) {
    marked.remove_prefix(mark + withheld_mark.size());
    mark = marked.find(withheld_mark);
    if (mark == std::string_view::npos) return text.ends_with(marked);
    const std::size_t at = text.find(marked.substr(0, mark));
    if (at == std::string_view::npos) return false;
    text.remove_prefix(at + mark);
  }
}

/// The item of the manifest's list that a live one stands for.
const Node& declared_item(const Node& item, std::size_t index, const Node& declared) {
  if (item["name"].exists()) return declared.item_with("name", item["name"].text());
  const auto fits = [&](const Node& other) { return fits_marks(item.reveal(), other.reveal()); };
  if (!item.is_string() || fits(declared.item(index))) return declared.item(index);
  const auto found = std::ranges::find_if(declared.items(), fits);
  return found == declared.items().end() ? declared.item(index) : *found;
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
    std::size_t index = 0;
    return map_items(live, [&](const Node& item) {
      return restored(item, declared_item(item, index++, declared));
    });
  }
  if (!live.is_map()) return fits_marks(live.reveal(), declared.reveal()) ? declared : live;
  return map_entries(
      live, [&](const Entry& entry) { return restored(entry.value, declared[entry.key]); });
}

}  // namespace

Manifest with_withheld_restored(const Inputs& inputs) {
  Manifest objects = inputs.live.objects;
  if (!inputs.live.withholds_secrets) return objects;
  std::map<Id, Object*> live;
  for (Object& object : objects) {
    if (object.live.exists()) live[object.id] = &object;
  }
  for (const Manifest* side : {&inputs.old_side, &inputs.new_side}) {
    for (const Object& object : *side) {
      Id id = object.id;
      if (id.ns.empty()) id.ns = inputs.target.ns;
      const auto found = live.find(id);
      if (found == live.end()) continue;
      found->second->live =
          restored(found->second->live, with_string_data_encoded(object.declared));
      found->second->effective = {};
    }
  }
  return objects;
}

}  // namespace risk
