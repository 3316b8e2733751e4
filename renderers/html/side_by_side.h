#pragma once

#include <string>

#include "analyzer/report/report.h"

namespace risk::renderers::web {

/// A table with the old values on the left and the new on the right; empty with no fields.
std::string side_by_side(const report::Change& change);

}  // namespace risk::renderers::web
