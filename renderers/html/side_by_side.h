#pragma once

#include <string>

#include "analyzer/report/report.h"

namespace risk::renderers::web {

/// A table with the old values on the left and the new on the right, or with the whole
/// object. Empty if there is neither.
std::string side_by_side(const report::Change& change);

}  // namespace risk::renderers::web
