#pragma once

#include "analyzer/config/config.h"
#include "cli/command.h"
#include "cli/fleet/comparison.h"

namespace risk::cli {

/// The config at both revisions.
struct Configs {
  Config ruling;  ///< The head's, or with `--config-from base` the base's.
  bool base_rules = false;
  /// The base's, if it lists the old releases itself. Else the ruling config does for both sides.
  std::optional<Config> of_base;
  std::string folder;  ///< Where their paths start.
  Strings notices;     ///< What the change does to the config.
};

/// A config that neither revision has is read from disk, and holds for both.
Configs read_configs(const repo::Repository& repository, const Comparison& trees,
                     const Arguments& arguments);

}  // namespace risk::cli
