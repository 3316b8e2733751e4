#pragma once

#include <span>
#include <string_view>

#include "analyzer/check/rule.h"

// CMake generates the tables from the files in rules/FAMILY/ and testdata/rules/.
namespace risk::rules {

/// Sorted by id.
std::span<const Rule* const> all();

/// The rule's `old.yaml` and `fires.yaml`.
struct Example {
  std::string_view rule;
  std::string_view before;
  std::string_view after;
};

std::span<const Example> examples();

}  // namespace risk::rules
