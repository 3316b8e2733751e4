#pragma once

#include "analyzer/report/report.h"
#include "renderers/formats.h"

namespace risk::forge {

/// Adds the report to the job's page in GitHub Actions. False if the job has no step summary.
bool append_step_summary(const report::Report& report, renderers::Options options);

}  // namespace risk::forge
