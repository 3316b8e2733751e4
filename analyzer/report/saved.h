#pragma once

#include <vector>

#include "analyzer/base/source.h"
#include "analyzer/report/report.h"

namespace risk::report {

/// Reads a JSON report back. It skips unknown keys, since later versions may add some. Anything
/// else that is amiss, a newer `schemaVersion` included, is an Error with file and line.
Report read_saved(const Source& source);

/// The releases of all, by namespace, name and labels, under the strictest of their gates.
Report merge(std::vector<Report> reports);

}  // namespace risk::report
