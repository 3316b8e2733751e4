#include "analyzer/diff/sequence.h"

#include <algorithm>
#include <dtl/dtl.hpp>
#include <unordered_set>

#include "analyzer/base/hash.h"

namespace risk {
namespace {

/// The elements that the other side has too. Leaving out the rest makes the search far cheaper.
struct Shared {
  std::vector<std::uint64_t> values;
  std::vector<std::size_t> indexes;

  Shared(std::span<const std::uint64_t> own, std::span<const std::uint64_t> other) {
    const std::unordered_set<std::uint64_t> known(other.begin(), other.end());
    for (std::size_t i = 0; i < own.size(); ++i) {
      if (!known.contains(own[i])) continue;
      values.push_back(own[i]);
      indexes.push_back(i);
    }
  }
};

using Matches = std::vector<std::pair<std::size_t, std::size_t>>;

Matches common_subsequence(const Shared& before, const Shared& after) {
  constexpr std::size_t most = 100'000;  // Past this, a shuffled text would take seconds.
  Matches matches;
  if (before.values.empty() || before.values.size() + after.values.size() > most) return matches;
  dtl::Diff<std::uint64_t> diff(before.values, after.values);
  diff.compose();
  // dtl's own indexes go wrong on large inputs, so count here.
  std::size_t i = 0;
  std::size_t j = 0;
  const auto script = diff.getSes().getSequence();
  for (const auto& step : script) {
    const dtl::edit_t type = step.second.type;
    if (type == dtl::SES_COMMON) matches.emplace_back(before.indexes.at(i), after.indexes.at(j));
    if (type != dtl::SES_ADD) ++i;
    if (type != dtl::SES_DELETE) ++j;
  }
  return matches;
}

std::vector<std::uint64_t> hashes_of(const ShownText& text) {
  std::vector<std::uint64_t> hashes;
  hashes.reserve(text.lines.size());
  for (const std::string_view line : text.lines) hashes.push_back(keyed_hash(line));
  return hashes;
}

}  // namespace

std::vector<Edit> align(std::span<const std::uint64_t> before,
                        std::span<const std::uint64_t> after) {
  std::vector<Edit> edits;
  std::size_t i = 0;
  std::size_t j = 0;
  const auto advance_to = [&](std::size_t old_index, std::size_t new_index) {
    for (; i < old_index; ++i) edits.push_back({'-', i, j});
    for (; j < new_index; ++j) edits.push_back({'+', i, j});
  };
  for (const auto& [old_index, new_index] : common_subsequence({before, after}, {after, before})) {
    advance_to(old_index, new_index);
    edits.push_back({' ', i++, j++});
  }
  advance_to(before.size(), after.size());
  return edits;
}

Strings unified_diff(const ShownText& before, const ShownText& after) {
  constexpr std::size_t context = 2;
  const std::vector<Edit> edits = align(hashes_of(before), hashes_of(after));
  const auto is_shown = [&](std::size_t at) {
    const auto first = edits.begin() + static_cast<std::ptrdiff_t>(at - std::min(at, context));
    const auto last =
        edits.begin() + static_cast<std::ptrdiff_t>(std::min(edits.size(), at + context + 1));
    return std::any_of(first, last, [](const Edit& edit) { return edit.sign != ' '; });
  };
  Strings lines;
  for (std::size_t at = 0; at < edits.size(); ++at) {
    if (!is_shown(at)) continue;
    const Edit& edit = edits[at];
    if (at == 0 || !is_shown(at - 1))
      lines.push_back(say("@@ -{} +{} @@", edit.old_index + 1, edit.new_index + 1));
    lines.push_back(edit.sign + (edit.sign == '-' ? before.shown[edit.old_index]
                                                  : after.shown[edit.new_index]));
  }
  return lines;
}

}  // namespace risk
