#pragma once

#include <string>
#include <string_view>

#include "analyzer/base/text.h"
#include "renderers/escape.h"
#include "renderers/overview.h"

namespace risk::renderers::web {

/// `opening` is the tag with any attributes, as in `li class="row"`, and `inner` is HTML.
inline std::string element(std::string_view opening, std::string_view inner) {
  return say("<{}>{}</{}>", opening, inner, opening.substr(0, opening.find(' ')));
}

/// The same around plain text; nothing if there is none.
inline std::string text_element(std::string_view opening, std::string_view text) {
  return text.empty() ? "" : element(opening, escape_markup(text));
}

inline std::string tag(std::string_view tone, std::string_view text) {
  return text_element(say(R"(span class="tag {}")", tone), text);
}

/// The attribute by which the script finds what it filters.
inline std::string filter_key(const report::Report& report, const Releases& releases) {
  Strings indexes;
  for (const report::Release* release : releases) {
    indexes.push_back(to_text(release - report.releases.data()));
  }
  return say(R"(data-releases="{}")", join(indexes, " "));
}

}  // namespace risk::renderers::web
