# Generates the list of commands from their files.
file(GLOB command_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/cli/commands/*.cpp)

set(declarations "")
set(calls "")
foreach(command_file IN LISTS command_files)
  cmake_path(GET command_file STEM name)
  string(APPEND declarations "Command ${name}_command();\n")
  string(APPEND calls "${name}_command(), ")
endforeach()

set(command_table ${PROJECT_BINARY_DIR}/generated/commands.cpp)
file(CONFIGURE OUTPUT ${command_table} @ONLY CONTENT [[
#include "cli/command.h"

namespace risk::cli {
@declarations@
std::vector<Command> commands() { return {@calls@}; }
}  // namespace risk::cli
]])
