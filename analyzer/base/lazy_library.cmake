# The program opens these libraries by name when it first calls them: see lazy_library.h.
# They are linked as usual, and the linker drops them because nothing refers to them.
foreach(name crypto curl git2)
  set(path ${pkgcfg_lib_libraries_${name}})
  if(APPLE)
    execute_process(COMMAND otool -D ${path} OUTPUT_VARIABLE facts COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH ":\n([^\n]+)" facts "${facts}")
  else()
    execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${path} OUTPUT_VARIABLE facts COMMAND_ERROR_IS_FATAL ANY)
    string(REGEX MATCH "SONAME +([^\n]+)" facts "${facts}")
  endif()
  set(${name}_file ${CMAKE_MATCH_1})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  cmake_path(REPLACE_FILENAME path ${${name}_file})
  string(APPEND lazy_list "${path}\n")
endforeach()
add_link_options($<IF:$<PLATFORM_ID:Darwin>,LINKER:-dead_strip_dylibs,LINKER:--as-needed>)

# scripts/package reads this, since ldd does not show them.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/lazy-libraries.txt CONTENT "${lazy_list}")

set(lazy_libraries ${PROJECT_BINARY_DIR}/generated/lazy_libraries.cpp)
file(CONFIGURE OUTPUT ${lazy_libraries} CONTENT [[
#include "analyzer/base/lazy_library.h"

const char* risk::file_of(LazyLibrary library) {
  const char* const files[] = {"@crypto_file@", "@curl_file@", "@git2_file@"};
  return files[static_cast<int>(library)];
}
]] @ONLY)
