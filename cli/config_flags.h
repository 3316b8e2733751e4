#pragma once

#include "analyzer/config/config.h"
#include "cli/command.h"

namespace risk::cli {

Flags config_flags();

/// Reads the config. What it sets in place of a flag that was not given is added to `arguments`.
Config load_config(Arguments& arguments);

}  // namespace risk::cli
