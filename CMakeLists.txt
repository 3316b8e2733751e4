cmake_minimum_required(VERSION 3.22)
project(helm-risk VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
string(REPLACE "-O3" "-O2" CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")

add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wno-missing-field-initializers)

find_package(Threads REQUIRED)
find_package(yaml-cpp REQUIRED)
find_package(ZLIB REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(libraries REQUIRED IMPORTED_TARGET libgit2 cpp-httplib re2)

include(rules/catalog.cmake)
include(cli/commands.cmake)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS analyzer/*.cpp rules/*.cpp renderers/*.cpp cli/*.cpp)
list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/cli/main.cpp)
add_library(risk OBJECT ${sources} ${rule_catalog} ${command_table})
target_include_directories(risk PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(risk PUBLIC HELM_RISK_VERSION="${PROJECT_VERSION}")
target_link_libraries(risk PUBLIC Threads::Threads yaml-cpp ZLIB::ZLIB PkgConfig::libraries)
target_precompile_headers(risk PRIVATE
  <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <set> <span> <string>
  <unordered_map> <unordered_set> <variant> <vector>)

include(renderers/html/assets.cmake)

add_executable(helm-risk cli/main.cpp)
target_link_libraries(helm-risk PRIVATE risk)

include(cli/install.cmake)
include(tests/targets.cmake)
