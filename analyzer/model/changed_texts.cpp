#include "analyzer/model/changed_texts.h"

#include <algorithm>
#include <map>

#include "analyzer/base/base64.h"
#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

struct TextCollector {
  const Object& object;
  std::vector<ChangedText>& found;

  void walk(const Node& before, const Node& after, const std::string& path,
            std::string_view key) const {
    if (before == after) return;
    if (after.is_string()) {
      found.push_back(
          {object, path, std::string(key), after, before, clear_text(before), clear_text(after)});
    }
    for (const Entry& entry : after.entries())
      walk(before[entry.key], entry.value, key_path(path, entry.key), entry.key);
    if (after.is_list()) walk_items(before, after, path, key);
  }

  /// An item follows the one of its name, else the one at its index.
  void walk_items(const Node& before, const Node& after, const std::string& path,
                  std::string_view key) const {
    std::set<std::uint64_t> unchanged;
    std::map<std::string_view, Node> by_name;
    for (const Node& item : before.items()) {
      unchanged.insert(item.hash());
      by_name.emplace(item["name"].text(), item);
    }
    for (std::size_t index = 0; index < after.size(); ++index) {
      const Node& item = after.item(index);
      if (unchanged.contains(item.hash())) continue;
      const std::string_view name = item["name"].text();
      walk(name.empty() ? before.item(index) : by_name[name], item, item_path(path, item, index),
           key);
    }
  }
};

}  // namespace

std::string clear_text(const Node& value) {
  const std::string_view text = value.reveal();
  return value.is_secret() ? decode_base64(text).value_or(std::string(text)) : std::string(text);
}

bool ChangedText::is_payload() const {
  return (object.id.is("", "ConfigMap") || object.id.is("", "Secret")) && path_within("data", path);
}

ChangedTexts::ChangedTexts(const Upgrade& upgrade) {
  const Sides& sides = upgrade.sides();
  for (const Object& object : sides.new_side.objects) {
    if (object.lifecycle == Lifecycle::test || is_crd(object.id)) continue;
    const Object* former = sides.old_side.find(sides.former_id(object.id));
    TextCollector{object, all}.walk(former != nullptr ? former->effective : Node(),
                                    object.effective, "", "");
  }
}

}  // namespace risk
