#pragma once

#include <string_view>
#include <vector>

#include "analyzer/yaml/splitter.h"
#include "analyzer/yaml/tree_builder.h"

namespace risk {

/// Refuses the broken YAML that yaml-cpp accepts and Helm does not, by looking at the text where
/// each event starts. Call it before the builder gets the event.
class Strictness {
 public:
  Strictness(const Chunk& chunk, const TreeBuilder& tree) : chunk_(chunk), tree_(tree) {}

  void anchor(std::string_view name, int line) const;
  void null(std::size_t at, int line);
  void scalar(std::size_t at, int line);
  void open(std::size_t at, int line, bool is_map, bool is_flow);
  void close();
  void finish() { check_tabs_up_to(chunk_.text.size()); }

 private:
  struct Level {
    bool is_map;
    bool is_flow;
  };

  std::string_view text_from(std::size_t at) const;
  bool in_flow() const { return !levels_.empty() && levels_.back().is_flow; }
  void start_value(std::size_t at, int line);
  void check_tabs_up_to(std::size_t at);
  void check_quoted(std::size_t at, int line);
  void check_block_scalar(std::size_t at, int line) const;

  const Chunk& chunk_;
  const TreeBuilder& tree_;
  std::vector<Level> levels_;
  std::size_t checked_ = 0;  ///< The text before this has been searched for tabs.
  bool flow_just_closed_ = false;
  std::size_t key_at_ = 0;
  int key_line_ = 0;
};

}  // namespace risk
