#pragma once

#include <algorithm>

#include "analyzer/base/error.h"
#include "analyzer/yaml/parser.h"
#include "analyzer/yaml/simple_reader.h"

namespace risk {

inline bool same_lines(const Node& a, const Node& b) {
  if (a.exists() && a.line() != b.line()) return false;
  return std::equal(a.items().begin(), a.items().end(), b.items().begin(), same_lines) &&
         std::equal(a.entries().begin(), a.entries().end(), b.entries().begin(),
                    [](const Entry& x, const Entry& y) { return same_lines(x.value, y.value); });
}

enum class Agreement { declined, same, different };

/// Compares the shortcut for simple YAML with yaml-cpp.
inline Agreement compare_readers(const Chunk& chunk) {
  const std::string name = "test.yaml";
  FileContext file{name};
  const std::optional<Document> simple = read_simple_yaml(chunk, file);
  if (!simple) return Agreement::declined;
  try {
    const Document full = parse_yaml(chunk, file);
    const bool same = full.root == simple->root && !full.has_ignored_rest &&
                      same_lines(full.root, simple->root) &&
                      full.repeated_keys.size() == simple->repeated_keys.size();
    return same ? Agreement::same : Agreement::different;
  } catch (const Error&) {
    return Agreement::different;
  }
}

}  // namespace risk
