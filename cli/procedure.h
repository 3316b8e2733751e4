#pragma once

#include "analyzer/plan/procedure.h"
#include "cli/command.h"

// The user's own command, as a plan repeats it.
namespace risk::cli {

/// For `upgrade` and `rollback`, which is the `verb`. The cluster's flags are added later.
Procedure live_procedure(std::string_view verb, const Arguments& arguments);

/// For `diff`, if its new side is this chart.
Procedure offline_procedure(const std::string& release, const std::string& chart,
                            const Arguments& arguments);

}  // namespace risk::cli
