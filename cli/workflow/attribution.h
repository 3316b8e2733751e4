#pragma once

#include <functional>

#include "analyzer/report/report.h"
#include "cli/workflow/rendering.h"

namespace risk::cli {

struct Attribution {
  const Rendering& before;
  const Rendering& after;
  bool is_same_chart = false;  ///< Post-renderers and flags may still differ.
  /// The analysis with another new side.
  std::function<report::Release(Manifest)> assess_with;
  std::size_t threads = 0;
};

/// Names the values keys behind each error and warning, or says that the chart change is. It
/// renders the new chart with keys put back to their old values, within a budget of renders.
void attribute(const Attribution& attribution, report::Release& release);

}  // namespace risk::cli
