#pragma once

#include "analyzer/report/report.h"
#include "renderers/terminal/screen.h"

namespace risk::renderers {

/// The steps in short, indented by `margin`; with `verbose`, all of them and their commands.
void print_steps(const report::UpgradePlan& plan, bool verbose, std::size_t margin, Screen& screen);

}  // namespace risk::renderers
