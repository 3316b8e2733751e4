#include "cli/command.h"
#include "cli/helm_flags.h"
#include "cli/workflow/live_release.h"
#include "cli/workflow/live_upgrade.h"

namespace risk::cli {
namespace {

Flags own_flags() {
  return {{"install", "", "Check a first install if there is no such release.", 'i'},
          {"reuse-values", "", "As for Helm, like --reset-values and --reset-then-reuse-values."},
          {"reset-values"},
          {"reset-then-reuse-values"},
          {"take-ownership", "", "Existing objects are taken over."},
          {"create-namespace"},
          {"dependency-update"},
          {"disable-openapi-validation"},
          {"labels", "KEY=VALUE", "", 'l'},
          {"skip-crds"},
          // These change nothing that is applied.
          {"atomic"},
          {"description", "TEXT"},
          {"hide-notes"},
          {"hide-secret"},
          {"output", "FORMAT", "", 'o'},
          {"recreate-pods"},
          {"render-subchart-notes"},
          {"rollback-on-failure"}};
}

}  // namespace

Command upgrade_command() {
  return {.name = "upgrade",
          .summary = "Check a helm upgrade, given all its flags, against the live release.",
          .example = "helm-risk upgrade shop ./chart -n prod -f prod.yaml",
          .operands = {{"RELEASE", "The release's name."},
                       {"CHART", "A folder, an archive, repo/name or a URL."}},
          .flags = values_flags() + chart_address_flags() + own_flags() + causes_flags() +
                   render_flags() + download_flags() + live_flags(),
          .run = [](Arguments& arguments) { return run_live(arguments, assess_upgrade); }};
}

}  // namespace risk::cli
