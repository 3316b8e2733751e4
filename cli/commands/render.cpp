#include "cli/output.h"
#include "cli/saved_reports.h"

namespace risk::cli {
namespace {

int run_render(Arguments& arguments) { return publish(load_saved_reports(arguments), arguments); }

}  // namespace

Command render_command() {
  Flags flags = output_flags();
  // A saved report holds no secret to show.
  std::erase_if(flags, [](const Flag& flag) { return flag.name == "show-secrets"; });
  return {.name = "render",
          .summary = "Merge saved JSON reports and print them in any format.",
          .example = "helm-risk render shard-*.json --format markdown --report html=risk.html",
          .operands = {saved_reports_operand()},
          .flags = std::move(flags),
          .run = run_render};
}

}  // namespace risk::cli
