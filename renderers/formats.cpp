#include "renderers/formats.h"

#include <array>

namespace risk::renderers {

std::span<const Format> formats() {
  static constexpr auto table = std::to_array<Format>({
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
  });
  return table;
}

}  // namespace risk::renderers
