#pragma once

#include "analyzer/report/report.h"
#include "renderers/terminal/screen.h"

namespace risk::renderers {

/// "3 changed, 1 added", and what is not shown.
Spans change_summary(const report::Release& release, const Options& options);

/// Lists a release's changes in about `most_lines` lines, or in full under `Options::verbose`.
void print_changes(const report::Release& release, const Options& options, std::size_t most_lines,
                   Screen& screen);

}  // namespace risk::renderers
