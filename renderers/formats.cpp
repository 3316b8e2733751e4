#include "renderers/formats.h"

#include <array>

namespace risk::renderers {

std::span<const Format> formats() {
  static constexpr std::array<Format, 8> table{{
      {"terminal", terminal},
      {"json", json},
      {"markdown", markdown},
      {"html", html},
      {"sarif", sarif},
      {"junit", junit},
      {"github", github},
      {"gitlab", gitlab},
  }};
  return table;
}

}  // namespace risk::renderers
