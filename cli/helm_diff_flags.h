#pragma once

#include "cli/command.h"

// helm-diff's flags, so that helmfile and people's scripts can call us in its place.
namespace risk::cli {

/// Those for what is shown, which all of its commands have.
Flags helm_diff_output_flags();

/// Those that only its `upgrade` has.
Flags helm_diff_upgrade_flags();

/// Adds those of our own output flags that they stand for.
void translate_helm_diff_flags(Arguments& arguments);

}  // namespace risk::cli
