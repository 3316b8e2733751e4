#pragma once

#include "cli/command.h"

namespace risk::cli {

/// Reads the words after a command's name. Gives nothing if they ask for help, and throws an Error
/// if they do not fit the command.
std::optional<Arguments> parse_command_line(const Command& command, const Strings& words);

}  // namespace risk::cli
