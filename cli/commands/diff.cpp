#include "analyzer/assess/assess.h"
#include "analyzer/base/error.h"
#include "analyzer/source/manifest_files.h"
#include "cli/config_flags.h"
#include "cli/output.h"
#include "cli/target_flags.h"
#include "rules/catalog.h"

namespace risk::cli {
namespace {

int run(Arguments& arguments) {
  const Config config = load_config(arguments);
  const Secrets secrets = secrets_wanted(arguments);
  const std::string& old_path = arguments.operands[0];
  const std::string& new_path = arguments.operands[1];
  if (old_path == "-" && new_path == "-") throw Error("only one side can be standard input");
  const Inputs inputs{.target = target_from(arguments),
                      .old_label = old_path,
                      .new_label = new_path,
                      .old_side = read_manifest(read_manifest_files(old_path)),
                      .new_side = read_manifest(read_manifest_files(new_path)),
                      .live = snapshot_from(arguments)};
  report::Report report;
  report.releases.push_back(assess(inputs, rules::all(), config, secrets));
  return publish(std::move(report), arguments);
}

}  // namespace

Command diff_command() {
  return {.name = "diff",
          .summary = "Compare two renders of a release.",
          .example = "helm-risk diff old.yaml new.yaml --live snapshot.json",
          .operands = {{"OLD", "A manifest file, a folder of them, a pipe, or - for standard input."}, {"NEW", "The same."}},
          .flags = target_flags() + config_flags() + output_flags(),
          .run = run};
}

}  // namespace risk::cli
