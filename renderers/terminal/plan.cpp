#include "renderers/terminal/plan.h"

#include "analyzer/base/unicode.h"
#include "analyzer/report/plan_text.h"

namespace risk::renderers {

void print_steps(const report::UpgradePlan& plan, bool verbose, std::size_t margin,
                 Screen& screen) {
  constexpr std::size_t most_steps = 10;
  constexpr std::size_t widest_step = 200;
  std::size_t number = 0;
  std::size_t hidden = 0;
  const report::Decisions decisions(plan);
  for (const report::PlanStep& step : plan.steps) {
    const bool undoes = step.phase == report::Phase::undo;
    if (undoes && !verbose) continue;
    const std::string lead = undoes ? "undo: " : say("{}. ", ++number);
    if (!verbose && number > most_steps && step.phase < report::Phase::upgrade) {
      ++hidden;
      continue;
    }
    if (hidden > 0) screen.paragraph({}, margin, {{say("… and {} more", hidden), Style::dim}});
    hidden = 0;
    screen.paragraph({std::string(margin, ' ') + lead, Style::dim}, margin + lead.size(),
                     {{verbose ? step.text : shorten(step.text, widest_step),
                       decisions.has(step) ? Style::yellow : Style::plain}});
    if (!verbose) continue;
    for (const std::string& command : step.commands)
      screen.line({}, margin + lead.size(), {{"$ ", Style::dim}, {command, Style::cyan}});
  }
}

}  // namespace risk::renderers
