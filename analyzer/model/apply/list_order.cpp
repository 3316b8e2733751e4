#include "analyzer/model/apply/list_order.h"

#include <unordered_map>

namespace risk {

std::vector<Node> in_merged_order(std::span<const KeyedItem> stated,
                                  std::span<const KeyedItem> live) {
  std::unordered_map<std::uint64_t, bool> placed;
  for (const KeyedItem& item : stated) placed[item.key] = false;
  std::vector<Node> merged;
  const auto place_live_items = [&] {
    for (; !live.empty(); live = live.subspan(1)) {
      const auto found = placed.find(live.front().key);
      if (found == placed.end()) {
        merged.push_back(live.front().value);
      } else if (!found->second) {
        return;
      }
    }
  };
  for (const KeyedItem& item : stated) {
    place_live_items();
    merged.push_back(item.value);
    placed[item.key] = true;
  }
  place_live_items();
  return merged;
}

}  // namespace risk
