#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "analyzer/base/text.h"

namespace risk {

/// One step from an old sequence to a new one. The index on the side that lacks the element is
/// that of the next element there.
struct Edit {
  char sign;  ///< ' ', '-' or '+'.
  std::size_t old_index;
  std::size_t new_index;
};

/// Aligns two sequences of hashes. In each run of differences the removals come first.
std::vector<Edit> align(std::span<const std::uint64_t> before,
                        std::span<const std::uint64_t> after);

/// The lines of a text, and what may be shown for each.
struct ShownText {
  std::vector<std::string_view> lines;
  Strings shown;
};

/// A unified diff with two lines of context.
Strings unified_diff(const ShownText& before, const ShownText& after);

}  // namespace risk
