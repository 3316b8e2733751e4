# The program opens these libraries by name when it first calls them: see lazy_library.h.
# They are linked as usual, and the linker drops them because nothing refers to them.
foreach(name crypto curl git2)
  if(APPLE)
    # Here they stay linked, so that the archive can bundle them, and are looked up in the program.
    set(${name}_literal nullptr)
    continue()
  endif()
  set(path ${pkgcfg_lib_libraries_${name}})
  execute_process(COMMAND ${CMAKE_OBJDUMP} -p ${path} OUTPUT_VARIABLE facts COMMAND_ERROR_IS_FATAL ANY)
  string(REGEX MATCH "SONAME +([^\n]+)" facts "${facts}")
  set(file ${CMAKE_MATCH_1})
  set(${name}_literal "\"${file}\"")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${path})
  cmake_path(REPLACE_FILENAME path ${file})
  string(APPEND lazy_list "${path}\n")
endforeach()
add_link_options($<$<NOT:$<PLATFORM_ID:Darwin>>:LINKER:--as-needed>)

# scripts/package reads this, since ldd does not show them.
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/lazy-libraries.txt CONTENT "${lazy_list}")

set(lazy_libraries ${PROJECT_BINARY_DIR}/generated/lazy_libraries.cpp)
file(CONFIGURE OUTPUT ${lazy_libraries} CONTENT [[
#include "analyzer/base/lazy_library.h"

const char* risk::file_of(LazyLibrary library) {
  const char* const files[] = {@crypto_literal@, @curl_literal@, @git2_literal@};
  return files[static_cast<int>(library)];
}
]] @ONLY)
