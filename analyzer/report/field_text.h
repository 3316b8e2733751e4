#pragma once

#include <string>

#include "analyzer/report/report.h"

// A changed field in one line, for people. Nothing here is escaped.
namespace risk::report {

/// A path without the way to the pod spec, which every field of a workload shares.
std::string short_path(std::string_view path);
/// "1 → 3", one value if the field is added or removed, or "(redacted)". Empty if it has `lines`.
/// Each value is cut to `width` columns, around the place where the two differ.
std::string field_values(const Field& field, std::size_t width = 100);

}  // namespace risk::report
