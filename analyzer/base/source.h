#pragma once

#include <string>

namespace risk {

/// Bytes, and the name under which errors and findings point at them.
struct Source {
  std::string name;
  std::string bytes;
};

}  // namespace risk
