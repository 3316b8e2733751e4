#pragma once

#include <limits>
#include <span>
#include <string_view>

#include "analyzer/kube/immutable.h"

namespace risk {

struct ImmutableField {
  std::string_view group;
  std::string_view kind;
  std::string_view path;
  /// Takes out of the two values whatever the server allows to differ in this update.
  void (*excuse)(const Update& update, FrozenChange& change) = nullptr;
  int until = std::numeric_limits<int>::max();  ///< The release that made it mutable.
};

std::span<const ImmutableField> immutable_fields();

}  // namespace risk
