#pragma once

#include <string>

#include "cli/command.h"

namespace risk::cli {

constexpr std::string_view tagline = "tell what a Helm upgrade will break, before you run it";
constexpr std::string_view exit_codes =
    "Exit codes: 0 the gate passes, 1 the analysis could not be done, 2 the gate fails.";

/// "diff OLD [NEW] [flags]".
std::string synopsis(const Command& command);
/// "-n, --namespace NAME" or "--color auto|always|never".
std::string synopsis(const Flag& flag);

std::string program_help();
std::string command_help(const Command& command);

}  // namespace risk::cli
