#include "analyzer/pipeline/live/live_release.h"

#include <array>

#include "analyzer/base/parallel.h"
#include "analyzer/source/cluster/server_dry_run.h"

namespace risk {
namespace {

void consult_cluster(const LiveCommand& command, const ClusterApis& cluster, Inputs& inputs) {
  const ReadingPlan plan = plan_for_release(cluster, inputs.target.ns, inputs.old_side,
                                            inputs.new_side, inputs.knowledge);
  inputs.live = read_cluster(command.kubectl, cluster, plan, command.progress);
  if (!command.asks_server || !inputs.chart_refusals.empty()) return;
  command.progress("Asking the API server");
  const ServerAnswers answers = ask_server(command.kubectl, inputs);
  inputs.refusals.insert(inputs.refusals.end(), answers.refusals.begin(), answers.refusals.end());
  inputs.unchecked = concat({inputs.unchecked, answers.unchecked});
}

}  // namespace

LiveRelease find_release(const LiveCommand& command) {
  command.progress("Reading the release");
  LiveRelease release{.target = command.target};
  release.target.ns = helm_namespace(command.helm);
  // Helm's error comes first, since it is the one that the real command would give.
  const std::array<std::function<void()>, 3> questions = {
      [&] { release.history = release_history(command.helm, release.target); },
      [&] { release.target.helm_major = helm_major_version(command.helm); },
      [&] { release.cluster = discover_cluster(command.kubectl); }};
  parallel_for(
      questions.size(), [&](std::size_t index) { questions[index](); }, questions.size());
  release.target.kube_version = command.target.kube_version.value_or(release.cluster.version);
  return release;
}

Proposal live_proposal(const LiveCommand& command, const LiveRelease& release,
                       ApplyMethod inherited) {
  Proposal proposal{.target = release.target,
                    .new_revision = release.history.empty() ? 1 : release.history.back().number + 1,
                    .live = {.kube_version = release.cluster.version,
                             .api_versions = release.cluster.api_versions},
                    .has_cluster = true,
                    .complete_inputs = [&command, cluster = release.cluster](Inputs& inputs) {
                      consult_cluster(command, cluster, inputs);
                    }};
  proposal.target.method = release.target.helm_major == 3 ? ApplyMethod::client
                                                          : command.server_side.value_or(inherited);
  return proposal;
}

}  // namespace risk
