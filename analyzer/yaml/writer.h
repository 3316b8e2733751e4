#pragma once

#include <string>
#include <vector>

#include "analyzer/base/text.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// A tree laid out as block YAML, so that each line can be told apart and masked before it is
/// spelled. Keys are sorted, but those that identify a thing come first.
class YamlLayout {
 public:
  /// One value of the tree.
  struct Spot {
    const Node* value;
    std::size_t parent;    ///< Among the spots. The root is the first, and its own parent.
    std::string_view key;  ///< If the parent is a map.
    std::size_t index;     ///< If it is a list.
  };
  struct Line {
    std::size_t spot;
    std::string lead;  ///< The indentation, with the dashes of the items that start here.
    /// Counts the lines of a block scalar from 1. It is 0 for the line that has the key.
    std::size_t number = 0;
    std::string_view text;  ///< That line of the block scalar.
  };

  /// The tree must outlive it.
  explicit YamlLayout(const Node& tree);

  /// A line with a number of 0, with this key and value in place of its own.
  std::string spell(const Line& line, std::string_view key, const Node& value) const;

  std::vector<Spot> spots;
  std::vector<Line> lines;

 private:
  void add(const Spot& spot, std::string lead);
};

/// Whether it is text of several lines, which follow below its key.
bool is_block_scalar(const Node& value);

/// Secrets are masked. A missing Node has no lines.
Strings yaml_lines(const Node& tree);

}  // namespace risk
