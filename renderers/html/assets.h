#pragma once

#include <string_view>

// CMake generates these from page.css and page.js.
namespace risk::renderers::web {

extern const std::string_view style;
extern const std::string_view script;

}  // namespace risk::renderers::web
