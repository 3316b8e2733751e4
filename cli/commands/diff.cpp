#include "analyzer/base/error.h"
#include "analyzer/pipeline/parts/parts.h"
#include "analyzer/source/manifest_files.h"
#include "cli/config_flags.h"
#include "cli/helm_flags.h"
#include "cli/judge.h"
#include "cli/output.h"
#include "cli/procedure.h"
#include "cli/target_flags.h"

namespace risk::cli {
namespace {

Flags one_side_flags() {
  return {{"old-values", "FILE", "A values file for the old side only. Repeatable."},
          {"new-values", "FILE", "The same for the new side."},
          {"old-set", "KEY=VALUE", "A value for the old side only. Repeatable."},
          {"new-set", "KEY=VALUE", "The same for the new side."},
          {"old-version", "VERSION", "The old side's chart version."},
          {"new-version", "VERSION", "The new side's chart version."}};
}

Flags chart_flags() {
  return values_flags() + one_side_flags() + chart_address_flags() + render_flags() +
         download_flags();
}

ChartSide chart_side(const Arguments& arguments, const std::string& chart, std::string_view prefix,
                     UserValues values) {
  const UserValues own = values_from(arguments, prefix);
  values.files.insert(values.files.end(), own.files.begin(), own.files.end());
  values.sets.insert(values.sets.end(), own.sets.begin(), own.sets.end());
  const std::optional<std::string> own_version = arguments.value(say("{}version", prefix));
  const ChartAddress address{chart, arguments.value("repo").value_or(""),
                             own_version.value_or(arguments.value("version").value_or(""))};
  if (own_version && is_local(address)) {
    throw Error(
        say("--{}version applies only to charts from a repository, not to {}", prefix, chart));
  }
  return {.address = address,
          .values = std::move(values),
          .download_flags = pass_on(arguments, download_flags()),
          .template_flags = pass_on(arguments, render_flags())};
}

Part manifests_side(const Arguments& arguments, const std::string& path, std::string_view prefix) {
  for (const Flag& flag : one_side_flags()) {
    if (flag.name.starts_with(prefix) && arguments.value(flag.name)) {
      throw Error(say("--{} applies only to a chart, and {} is not one", flag.name, path));
    }
  }
  return manifests_part(path, [path] { return read_manifest_files(path); });
}

bool means_chart(const Arguments& arguments, const std::string& operand) {
  const bool is_name = operand != "-" && operand.find_first_of("./") == std::string::npos;
  return is_chart(operand) || (is_name && arguments.value("repo"));
}

void check_manifest_operands(const Arguments& arguments) {
  const Strings& paths = arguments.operands;
  if (paths.size() == 1) throw Error(say("NEW is missing, and {} is not a chart", paths[0]));
  if (paths[0] == "-" && paths[1] == "-") throw Error("only one side can be standard input");
  if (const Strings given = pass_on(arguments, chart_flags()); !given.empty()) {
    throw Error(say("{} applies only to charts, and neither side is one", split(given[0], '=')[0]));
  }
}

/// Makes `helm` only for a chart, since it needs a temporary folder.
Proposal diff_proposal(const Arguments& arguments, std::optional<Helm>& helm) {
  const Strings& operands = arguments.operands;
  if (means_chart(arguments, operands.front()) || means_chart(arguments, operands.back())) {
    helm.emplace();
  } else {
    check_manifest_operands(arguments);
  }
  const UserValues shared = values_from(arguments);
  const auto part_for = [&](const std::string& operand, std::string_view prefix) {
    return helm && means_chart(arguments, operand)
               ? chart_part(*helm, chart_side(arguments, operand, prefix, shared))
               : manifests_side(arguments, operand, prefix);
  };
  Proposal proposal{.target = target_from(arguments),
                    .old_parts = {part_for(operands.front(), "old-")},
                    .new_parts = {part_for(operands.back(), "new-")},
                    .saved = snapshot_from(arguments)};
  proposal.live = proposal.saved->header();
  if (helm && means_chart(arguments, operands.back()))
    proposal.procedure = offline_procedure(proposal.target.release, operands.back(), arguments);
  if (operands.size() == 1 && pass_on(arguments, one_side_flags()).empty()) {
    proposal.notices.emplace_back(
        "Both sides are the same: -f and --set hold for both. Give a second chart, --new-values, "
        "--new-set or --new-version.");
  }
  return proposal;
}

int run_diff(Arguments& arguments) {
  std::optional<Helm> helm;
  return judge_and_publish(
      arguments, [&](const Progress& /*progress*/) { return diff_proposal(arguments, helm); });
}

}  // namespace

Command diff_command() {
  return {.name = "diff",
          .summary = "Compare two renders, two charts, or one chart under old and new values.",
          .example = "helm-risk diff ./chart -f prod.yaml --new-set replicas=3 --live prod.json",
          .operands = {{"OLD",
                        "Manifests (a file, a folder, a pipe or -), or a chart (a folder, a .tgz, "
                        "repo/name or oci://)."},
                       {"NEW", "The same; by default the same chart.", false}},
          .flags = target_flags() + force_flags() +
                   Flags{{"take-ownership", "", "Existing objects are taken over."}} + crd_flags() +
                   api_flags() + chart_flags() + causes_flags() + config_flags() + output_flags(),
          .run = run_diff};
}

}  // namespace risk::cli
