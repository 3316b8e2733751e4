#pragma once

#include <string>
#include <vector>

#include "analyzer/report/report.h"

namespace risk::report {

/// What people read as one problem: the findings with one cause, in every release that has them.
struct Entry {
  Severity severity = Severity::note;
  std::string headline;
  std::vector<const Finding*> findings;  ///< Those of its first release, the most severe first.
  std::vector<const Release*> releases;
};

/// The most severe first.
std::vector<Entry> fold_findings(const Report& report);

/// "2 errors, 1 warning", counting entries; empty if there are none.
std::string count_entries(const std::vector<Entry>& entries);

}  // namespace risk::report
