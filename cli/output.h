#pragma once

#include <vector>

#include "analyzer/report/report.h"
#include "analyzer/yaml/json.h"
#include "cli/command.h"

namespace risk::cli {

/// --format, --report, --fail-on, --strict, the flags for what is shown, and for colour.
Flags output_flags();

/// Checks the output flags, so call it before any slow work.
Secrets secrets_wanted(const Arguments& arguments);

/// For Pipeline::context: nothing if no format that is asked for shows whole objects.
std::optional<std::size_t> context_wanted(const Arguments& arguments);

/// --fail-on, --strict, --accept, --only and --hide-values.
void apply_report_flags(const Arguments& arguments, report::Report& report);

/// Applies those, prints and writes the report as the flags ask, and returns the exit code.
int publish(report::Report report, const Arguments& arguments);

}  // namespace risk::cli
