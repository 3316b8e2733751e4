# How a release build with g++ on Linux is linked for speed. Others use shared libraries and the system's allocator.
option(HELM_RISK_STATIC "Link the C++ libraries into the program, if their archives are there" ON)

if(CMAKE_SYSTEM_NAME STREQUAL Linux AND CMAKE_BUILD_TYPE STREQUAL Release AND CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  set(cxx_library -lstdc++)
  foreach(name yaml-cpp re2 cmark utf8proc)
    find_library(${name}_archive lib${name}.a)
    list(APPEND archives ${${name}_archive})
  endforeach()

  # Loading them takes a seventh of a short run. It is all or none, since a shared C++ library, such as the
  # Abseil of a newer RE2, would bring a second libstdc++.
  if(HELM_RISK_STATIC AND NOT archives MATCHES NOTFOUND AND NOT libraries_LIBRARIES MATCHES absl)
    set(cxx_library -l:libstdc++.a)
    list(JOIN archives "\n" static_list)
    # They come before their shared twins, which the linker then drops.
    target_link_libraries(helm-risk PRIVATE ${archives})
    target_link_options(helm-risk PRIVATE -static-libstdc++ -static-libgcc)
    # fmt has no archive, so the one function that we call is compiled from its header.
    file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/vformat.cpp CONTENT [[
#define FMT_HEADER_ONLY
#include <fmt/format.h>

std::string (*linked_vformat)(fmt::string_view, fmt::format_args) = fmt::vformat;
]])
    target_sources(helm-risk PRIVATE ${PROJECT_BINARY_DIR}/generated/vformat.cpp)
    set_target_properties(helm-risk PROPERTIES UNITY_BUILD OFF)
  endif()

  # mimalloc keeps the nodes of a tree close together, which saves a quarter of the time on large input.
  # It comes after libstdc++, whose `new` throws when memory runs out, while its own would abort.
  target_link_libraries(helm-risk PRIVATE ${cxx_library})
  find_library(mimalloc mimalloc)
  if(mimalloc)
    target_link_libraries(helm-risk PRIVATE "-Wl,--push-state,--no-as-needed,${mimalloc},--pop-state")
  endif()
endif()
target_link_libraries(helm-risk PRIVATE risk)

# scripts/package reads this, for their licences.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/static-libraries.txt CONTENT "${static_list}")
