#include "renderers/formats.h"

#include <array>

namespace risk::renderers {

std::span<const Format> formats() {
  static constexpr std::array<Format, 9> table{{
      {"terminal", terminal},
      {"diff", diff},
      {"json", json},
      {"markdown", markdown},
      {"html", html},
      {"sarif", sarif},
      {"junit", junit},
      {"github", github},
      {"gitlab", gitlab},
      {"script", script},
  }};
  return table;
}

}  // namespace risk::renderers
