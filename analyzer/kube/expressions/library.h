#pragma once

#include "analyzer/cel/library.h"

namespace risk {

/// All the functions that the API server offers to CEL, in any version. Built on first use.
const cel::Library& kubernetes_library();

}  // namespace risk
