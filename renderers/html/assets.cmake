# Embeds the HTML report's style and script in the program.
set(page ${CMAKE_CURRENT_LIST_DIR}/page)
file(READ ${page}.css page_style)
file(READ ${page}.js page_script)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${page}.css ${page}.js)

set(page_assets ${PROJECT_BINARY_DIR}/generated/page_assets.cpp)
file(CONFIGURE OUTPUT ${page_assets} @ONLY CONTENT [[
#include "renderers/html/assets.h"

namespace risk::renderers::web {
constexpr std::string_view style = R"asset(@page_style@)asset";
constexpr std::string_view script = R"asset(@page_script@)asset";
}  // namespace risk::renderers::web
]])
target_sources(risk PRIVATE ${page_assets})
