cmake_minimum_required(VERSION 3.22)
project(helm-risk VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
option(CMAKE_UNITY_BUILD "Compile each folder as one file" ON)
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers -Wno-missing-braces)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_UNITY_BUILD)
  # It takes a source file that another one includes for a header.
  add_compile_options(-Wno-subobject-linkage)
endif()
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 15)
  add_compile_options(-Wno-template-body) # dtl 1.20 does not compile without it.
endif()

if(APPLE)
  include(scripts/homebrew.cmake)
endif()
find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(fmt REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET
  libcmark libgit2 libcurl>=7.84 libcrypto libutf8proc re2)

include(analyzer/base/lazy_library.cmake)
include(analyzer/kube/validation/time_zones.cmake)
include(analyzer/knowledge/embed.cmake)
include(rules/catalog.cmake)
include(cli/commands.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analyzer/*.cpp rules/*.cpp renderers/*.cpp cli/*.cpp)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/cli/main.cpp)
add_library(risk OBJECT ${sources} ${rule_catalog} ${command_table} ${time_zones} ${knowledge_table} ${lazy_libraries})
target_include_directories(risk PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(risk PUBLIC HELM_RISK_VERSION="${PROJECT_VERSION}")
target_link_libraries(risk PUBLIC Threads::Threads ${YAML_CPP_LIBRARIES} fmt::fmt ZLIB::ZLIB PkgConfig::libraries ${CMAKE_DL_LIBS})

# Most of the compiler's time goes into the same templates, so each folder is compiled as one file.
set_target_properties(risk PROPERTIES UNITY_BUILD_MODE GROUP)
foreach(source IN LISTS sources)
  file(RELATIVE_PATH folder ${PROJECT_SOURCE_DIR} ${source})
  cmake_path(REMOVE_FILENAME folder)
  string(MAKE_C_IDENTIFIER ${folder} group)
  set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${group})
endforeach()

include(renderers/html/assets.cmake)

add_executable(helm-risk cli/main.cpp)
include(cli/link.cmake)
include(cli/install.cmake)
include(tests/targets.cmake)
