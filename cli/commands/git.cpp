#include "analyzer/base/error.h"
#include "analyzer/base/parallel.h"
#include "analyzer/pipeline/repository/crd_folders.h"
#include "analyzer/pipeline/repository/fleet.h"
#include "analyzer/report/saved.h"
#include "cli/config_flags.h"
#include "cli/helm_flags.h"
#include "cli/judge.h"
#include "cli/output.h"
#include "cli/progress.h"
#include "cli/search_flags.h"
#include "cli/target_flags.h"

namespace risk::cli {
namespace {

report::Shard shard_from(const Arguments& arguments) {
  const std::string text = arguments.value("shard").value_or("1/1");
  if (const auto shard = report::parse_shard(text)) return *shard;
  throw Error(say("--shard takes I/N with I from 1 to N, such as 2/4, not \"{}\"", text));
}

std::size_t jobs_from(const Arguments& arguments) {
  const std::optional<std::string> text = arguments.value("jobs");
  if (!text) return core_count();
  const std::int64_t jobs = parse_integer(*text).value_or(0);
  if (jobs < 1) throw Error(say("--jobs takes a number from 1 on, not \"{}\"", *text));
  return static_cast<std::size_t>(jobs);
}

repo::FleetOptions fleet_options(const Arguments& arguments) {
  return {.search = search_from(arguments),
          .live = snapshot_from(arguments),
          .shard = shard_from(arguments),
          .jobs = jobs_from(arguments)};
}

report::Report judge_repository(Arguments& arguments) {
  const ProgressLine progress;
  progress("Reading the repository");
  const repo::Repository repository;
  const repo::Comparison trees = repo::read_comparison(repository, arguments.operands);
  const repo::Configs configs = repo::read_configs(
      repository, trees,
      {arguments.value("config"), arguments.value("config-from") == "base", parse_config});
  add_defaults(configs.ruling, arguments);
  Pipeline pipeline = pipeline_for(arguments, configs.ruling, std::cref(progress));
  pipeline.crds = repo::read_crd_folders(repository, trees, configs, arguments.values("crds"));
  return report::merge(
      {repo::judge_fleet(repository, trees, configs, fleet_options(arguments), pipeline)});
}

int run_git(Arguments& arguments) {
  report::Report report = judge_repository(arguments);
  return publish(std::move(report), arguments);
}

}  // namespace

Command git_command() {
  const Flags own = {
      {"config-from",
       "SIDE",
       "Whose config rules; with base, a change cannot accept its own risks.",
       0,
       {"head", "base"}},
      {"shard", "I/N", "Analyse only share I of N; render merges the reports."},
      {"jobs", "N", "How many releases to analyse at once; by default one for each usable CPU.",
       'j'}};
  return {.name = "git",
          .summary = "Check every release in a git repository that changes between two refs.",
          .example = "helm-risk git origin/main...HEAD",
          .operands = {{"BASE", "The old ref; BASE...HEAD starts at the merge base."},
                       {"HEAD", "The new ref; by default the working tree.", false}},
          .flags = own + search_flags() + target_flags() + crd_flags() + api_flags() +
                   causes_flags() + config_flags() + output_flags(),
          .run = run_git};
}

}  // namespace risk::cli
