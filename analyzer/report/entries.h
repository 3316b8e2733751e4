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

std::size_t count_entries(const std::vector<Entry>& entries, Severity severity);

/// The entry under `ignore:` in the config that accepts this finding.
std::string how_to_accept(const Finding& finding);

/// The values keys and the commands of all the entry's findings, each once.
Strings causes_of(const Entry& entry);
Strings commands_of(const Entry& entry);
/// The lines of config that accept all of them.
Strings acceptance_of(const Entry& entry);

/// A finding of the entry that its headline does not tell.
struct Echo {
  Severity severity = Severity::note;
  std::string text;
};
std::vector<Echo> echoes_of(const Entry& entry);

}  // namespace risk::report
