#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analyzer/yaml/node.h"

namespace risk {

struct KeyedItem {
  std::uint64_t key = 0;
  Node value;
};

/// Both kinds of merge give a list the manifest's order, and leave items that only the cluster has
/// where they were among the others.
std::vector<Node> in_merged_order(std::span<const KeyedItem> stated,
                                  std::span<const KeyedItem> live);

}  // namespace risk
