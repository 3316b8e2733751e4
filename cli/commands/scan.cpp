#include "analyzer/pipeline/live/scan.h"

#include "cli/config_flags.h"
#include "cli/helm_flags.h"
#include "cli/judge.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/target_flags.h"

namespace risk::cli {
namespace {

report::Report scan_cluster(Arguments& arguments) {
  const Helm helm;
  const Kubectl kubectl;
  // Read before the config adds its defaults: the cluster knows better what version it has.
  const LiveCommand command{helm, kubectl, target_from(arguments)};
  const Config config = load_config(arguments);
  const ProgressLine progress;
  return scan_releases(command, arguments.is_on("all-namespaces"),
                       pipeline_for(arguments, config, std::cref(progress)));
}

int run_scan(Arguments& arguments) {
  export_connection(arguments);
  return publish(scan_cluster(arguments), arguments);
}

}  // namespace

Command scan_command() {
  const Flags own = {
      {"all-namespaces", "", "Scan the releases of all namespaces.", 'A'},
      {"kube-version", "X.Y[.Z]", "The version that the cluster is to get; by default its own."}};
  return {.name = "scan",
          .summary = "Check each deployed release against a later version of Kubernetes.",
          .example = "helm-risk scan -A --kube-version 1.35",
          .flags = own + connection_flags() + config_flags() + output_flags(),
          .run = run_scan};
}

}  // namespace risk::cli
