#pragma once

#include "analyzer/report/report.h"
#include "cli/command.h"

namespace risk::cli {

Operand saved_reports_operand();

/// The reports that the operands name, merged.
report::Report load_saved_reports(const Arguments& arguments);

}  // namespace risk::cli
