# Generates the table of rules from their files, so that there is no shared list to edit.
file(GLOB rule_files CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}/rules
  ${PROJECT_SOURCE_DIR}/rules/*/*.cpp)

set(declarations "")
set(addresses "")
set(examples "")
list(LENGTH rule_files rule_count)
foreach(rule_file IN LISTS rule_files)
  string(REGEX REPLACE "\\.cpp$" "" stem ${rule_file})
  string(REPLACE "/" "::" scope ${stem})
  string(REPLACE "_" "-" id ${stem})
  string(APPEND declarations "namespace ${scope} { extern const Rule rule; }\n")
  string(APPEND addresses "  &${scope}::rule,\n")
  string(APPEND examples "  {\"${id}\"")
  foreach(side old fires)
    set(example ${PROJECT_SOURCE_DIR}/testdata/rules/${id}/${side}.yaml)
    set(text "")
    if(EXISTS ${example})
      file(READ ${example} text)
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${example})
    endif()
    string(APPEND examples ", R\"example(${text})example\"")
  endforeach()
  string(APPEND examples "},\n")
endforeach()

set(rule_catalog ${PROJECT_BINARY_DIR}/generated/catalog.cpp)
file(CONFIGURE OUTPUT ${rule_catalog} @ONLY CONTENT [[
#include "rules/catalog.h"

#include <array>

namespace risk::rules {
@declarations@
constexpr std::array<const Rule*, @rule_count@> table{{
@addresses@}};
constexpr std::array<Example, @rule_count@> example_table{{
@examples@}};

std::span<const Rule* const> all() { return table; }
std::span<const Example> examples() { return example_table; }
}  // namespace risk::rules
]])
