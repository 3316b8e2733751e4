#include "analyzer/base/error.h"
#include "cli/live_flags.h"

namespace risk::cli {
namespace {

Proposal rollback_proposal(const LiveCommand& command, const Arguments& arguments) {
  const std::string given = arguments.operands.size() > 1 ? arguments.operands[1] : "0";
  const std::optional<std::int64_t> revision = parse_integer(given);
  if (!revision) throw Error(say("the revision must be a number, not \"{}\"", given));
  return propose_rollback(command, *revision);
}

}  // namespace

Command rollback_command() {
  return {.name = "rollback",
          .summary = "Check a helm rollback, given all its flags, against the live release.",
          .example = "helm-risk rollback shop 41 -n prod",
          .operands = {{"RELEASE", "The release's name."},
                       {"REVISION", "By default the one before the last.", false}},
          .flags = Flags{{"recreate-pods"}} + live_flags(),
          .run = [](Arguments& arguments) {
            return run_live("rollback", arguments, rollback_proposal);
          }};
}

}  // namespace risk::cli
