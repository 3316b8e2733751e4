#include <re2/re2.h>

#include <chrono>
#include <thread>

#include "analyzer/base/error.h"
#include "analyzer/pipeline/live/stored.h"
#include "analyzer/report/gate.h"
#include "cli/config_flags.h"
#include "cli/helm_flags.h"
#include "cli/judge.h"
#include "cli/output.h"
#include "cli/progress.h"

namespace risk::cli {
namespace {

using Seconds = std::chrono::duration<double>;

/// As Helm's --timeout takes it: "90s", "5m" or "1h30m".
Seconds wait_of(const Arguments& arguments) {
  static const RE2 part(R"((\d{1,9}(?:\.\d+)?)(ms|s|m|h))");
  const std::string given = arguments.value("wait").value_or("0");
  if (given == "0") return {};
  Seconds total{};
  double count = 0;
  std::string unit;
  re2::StringPiece rest = given;
  while (RE2::Consume(&rest, part, &count, &unit))
    total += Seconds(count * (unit == "h" ? 3600 : unit == "m" ? 60 : unit == "s" ? 1 : 0.001));
  if (given.empty() || !rest.empty())
    throw Error(say("--wait takes a duration such as 90s or 5m, not '{}'", given));
  return total;
}

bool fails_the_gate(report::Report report, const Arguments& arguments) {
  apply_report_flags(arguments, report);
  return report::verdict_of(report) == report::Verdict::fail;
}

report::Report watch_release(const Arguments& arguments, const Config& config) {
  const Seconds wait = wait_of(arguments);
  const auto start = std::chrono::steady_clock::now();
  const Helm helm;
  const Kubectl kubectl;
  const ProgressLine progress;
  const Pipeline pipeline = pipeline_for(arguments, config, std::cref(progress));
  const LiveCommand command{.helm = helm,
                            .kubectl = kubectl,
                            .target = {.release = arguments.operands.at(0)},
                            .progress = pipeline.progress};
  for (Seconds pause{0.5};; pause = std::min(2 * pause, Seconds(5))) {
    report::Report report{.releases = {pipeline.judge(propose_verification(command))},
                          .purpose = Purpose::verify};
    const Seconds left = wait - (std::chrono::steady_clock::now() - start);
    if (left <= Seconds() || !fails_the_gate(report, arguments)) return report;
    progress("Waiting for the release to become healthy");
    std::this_thread::sleep_for(std::min(pause, left));
  }
}

int run_verify(Arguments& arguments) {
  export_connection(arguments);
  const Config config = load_config(arguments);
  return publish(watch_release(arguments, config), arguments);
}

}  // namespace

Command verify_command() {
  return {.name = "verify",
          .summary = "Check that what runs is what the release's manifest says, and is healthy.",
          .example = "helm-risk verify shop -n prod --wait 5m",
          .operands = {{"RELEASE", "The release's name."}},
          .flags = Flags{{"wait", "DURATION",
                          "Look again until it is healthy, for this long; by default only once."}} +
                   connection_flags() + config_flags() + output_flags(),
          .run = run_verify};
}

}  // namespace risk::cli
