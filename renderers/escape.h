#pragma once

#include <string>
#include <string_view>

namespace risk::renderers {

/// For HTML and XML, as text or between double quotes. Line ends stay; other control characters
/// become visible.
std::string escape_markup(std::string_view text);

/// For one segment of a URL's path, or one value in its query.
std::string encode_component(std::string_view text);

}  // namespace risk::renderers
