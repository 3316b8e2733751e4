#include "analyzer/pipeline/values/stale_copies.h"

#include <algorithm>
#include <set>
#include <string>

namespace risk {
namespace {

using Pieces = std::set<std::string>;

/// The items of a list, or the lines of a text but for its comments.
Pieces pieces_of(const Node& value) {
  Pieces pieces;
  for (const Node& item : value.items()) pieces.insert(to_text(item.hash()));
  if (!contains(trim(value.reveal()), "\n")) return pieces;
  for (const std::string_view line : split_lines(value.reveal())) {
    if (!trim(line).empty() && !trim(line).starts_with('#')) pieces.emplace(trim(line));
  }
  return pieces;
}

bool is_stale(const Pieces& own, const Pieces& was, const Pieces& now) {
  const auto is_own = [&](const std::string& piece) { return own.contains(piece); };
  const bool is_copy =
      !was.empty() &&
      2 * static_cast<std::size_t>(std::ranges::count_if(was, is_own)) >= was.size();
  const auto is_missed = [&](const std::string& piece) {
    return was.contains(piece) != now.contains(piece) && own.contains(piece) == was.contains(piece);
  };
  return is_copy && !now.empty() &&
         (std::ranges::any_of(was, is_missed) || std::ranges::any_of(now, is_missed));
}

}  // namespace

std::vector<ValuesKey> find_stale_copies(const Rendering& before, const Rendering& after) {
  std::vector<ValuesKey> keys = leaf_keys(after.values());
  std::erase_if(keys, [&](const ValuesKey& key) {
    const Node& value = value_at(after.values(), key);
    const Pieces own = pieces_of(value);
    // A value that changes along with the chart has been looked at.
    return own.empty() || value != value_at(before.values(), key) ||
           !is_stale(own, pieces_of(value_at(before.defaults(), key)),
                     pieces_of(value_at(after.defaults(), key)));
  });
  return keys;
}

}  // namespace risk
