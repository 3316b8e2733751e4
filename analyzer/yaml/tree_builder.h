#pragma once

#include <atomic>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/yaml/documents.h"

namespace risk {

/// What the documents of one file share while they are read in parallel.
struct FileContext {
  const std::string& name;
  std::atomic<std::size_t> alias_bytes = 0;
};

/// Turns a parser's events into a tree, with Helm's reading of keys, merges and aliases, and holds
/// the limits on depth and alias expansion. Anchors are numbers, and 0 is none.
class TreeBuilder {
 public:
  explicit TreeBuilder(FileContext& file) : file_(file) {}

  void plain(std::string_view text, int line, std::size_t anchor = 0);
  void string(std::string_view text, int line, std::size_t anchor = 0);
  void scalar(Node value, int line, std::size_t anchor = 0);
  void alias(std::size_t anchor, int line);
  void open_list(int line, std::size_t anchor = 0) { open(false, line, anchor); }
  void open_map(int line, std::size_t anchor = 0) { open(true, line, anchor); }
  void close();

  bool expects_key() const {
    return !open_.empty() && open_.back().is_map && !open_.back().has_key;
  }
  /// The line that the next value gets: its key's, if it has one.
  int value_line(int line) const;
  [[noreturn]] void fail(int line, const std::string& cause) const;

  Document finish() { return std::move(document_); }

 private:
  /// A value with the size and depth that it has once its aliases are expanded.
  struct Measured {
    Node node;
    std::size_t bytes = 0;
    std::size_t depth = 0;
  };

  struct Collection {
    bool is_map = false;
    int line = 0;
    std::size_t anchor = 0;
    std::size_t first = 0;  ///< Its first child in `children_`.
    std::size_t bytes = 0;
    std::size_t depth = 0;
    bool has_key = false;
    bool key_merges = false;
    bool has_merged = false;
    int key_line = 0;
  };

  void open(bool is_map, int line, std::size_t anchor);
  void add_key(std::string_view key, int line);
  void add(Measured value, int line, std::size_t anchor);
  void merge(const Node& value, int line);
  void note_repeated_keys(const Node& map, std::size_t first);

  FileContext& file_;
  Document document_;
  std::vector<Collection> open_;
  std::vector<Entry> children_;  ///< Of all open collections; list items have no key.
  std::map<std::size_t, Measured> anchors_;
};

}  // namespace risk
