#pragma once

#include <string>
#include <string_view>

#include "analyzer/base/text.h"
#include "renderers/escape.h"

namespace risk::renderers::web {

/// `opening` is the tag with any attributes, as in `li class="row"`, and `inner` is HTML.
inline std::string element(std::string_view opening, std::string_view inner) {
  return say("<{}>{}</{}>", opening, inner, opening.substr(0, opening.find(' ')));
}

/// The same around plain text; nothing if there is none.
inline std::string text_element(std::string_view opening, std::string_view text) {
  return text.empty() ? "" : element(opening, escape_markup(text));
}

}  // namespace risk::renderers::web
