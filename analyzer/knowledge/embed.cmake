# Embeds names.yaml, ecosystems/*.yaml and programs/*.yaml. The lists that say when a file is needed
# are copied beside its text, so that no file is parsed to find that out.
file(GLOB knowledge_files CONFIGURE_DEPENDS ${CMAKE_CURRENT_LIST_DIR}/*/*.yaml)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${knowledge_files}
             ${CMAKE_CURRENT_LIST_DIR}/names.yaml)
file(READ ${CMAKE_CURRENT_LIST_DIR}/names.yaml embedded_names)

set(embedded "")
foreach(path IN LISTS knowledge_files)
  file(RELATIVE_PATH name ${CMAKE_CURRENT_LIST_DIR} ${path})
  file(READ ${path} text)
  string(APPEND embedded "{\"${name}\"")
  foreach(key groups extends images)
    set(words "")
    if(text MATCHES "\n${key}: \\[([^]]*)\\]")
      string(REGEX REPLACE "[\", \n]+" " " words "${CMAKE_MATCH_1}")
      string(STRIP "${words}" words)
    endif()
    string(APPEND embedded ", \"${words}\"")
  endforeach()
  string(APPEND embedded ", R\"yaml(${text})yaml\"},\n")
endforeach()

set(knowledge_table ${PROJECT_BINARY_DIR}/generated/knowledge.cpp)
file(CONFIGURE OUTPUT ${knowledge_table} @ONLY CONTENT [[
#include "analyzer/knowledge/embedded.h"
#include "analyzer/knowledge/names.h"

namespace risk {
constexpr KnowledgeFile files[] = {
@embedded@};
std::span<const KnowledgeFile> knowledge_files() { return files; }
constexpr std::string_view names_text = R"yaml(@embedded_names@)yaml";
std::string_view names_file() { return names_text; }
}  // namespace risk
]])
