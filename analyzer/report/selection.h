#pragma once

#include <optional>

#include "analyzer/report/report.h"

namespace risk::report {

/// Which of a report's changes someone wants to see. It has no effect on the findings or the gate.
struct Selection {
  /// Each is KIND, KIND/NAME or KIND/NAMESPACE/NAME, with globs and in any case.
  Strings only;  ///< Empty for all.
  Strings except;
  Strings dropped_lines;               ///< Regular expressions, for the lines of diffs.
  std::optional<std::size_t> context;  ///< It can only narrow what the report holds.

  /// Throws an Error for a pattern that is none.
  void check() const;
};

Report with_selection(Report report, const Selection& selection);

}  // namespace risk::report
