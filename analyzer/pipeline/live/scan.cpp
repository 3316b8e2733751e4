#include "analyzer/pipeline/live/scan.h"

#include <atomic>

#include "analyzer/base/parallel.h"
#include "analyzer/pipeline/render.h"
#include "analyzer/source/helm/kube_range.h"

namespace risk {
namespace {

/// What Helm starts from, and so must be able to read, in the next upgrade or rollback.
std::int64_t revision_in_use(const Helm& helm, const Target& target, const ListedRelease& listed) {
  if (listed.last.status == "deployed") return listed.last.number;
  const std::vector<HistoryEntry> history = release_history(helm, target);
  const HistoryEntry* const base = upgrade_base(history);
  return base != nullptr ? base->number : listed.last.number;
}

class Scan {
 public:
  Scan(const LiveCommand& command, const Pipeline& pipeline)
      : helm_(command.helm),
        pipeline_(pipeline),
        cluster_(discover_cluster(command.kubectl)),
        version_(command.target.kube_version.value_or(cluster_.version)) {}

  report::Release judge(const ListedRelease& listed) const {
    Heading heading{.name = listed.name,
                    .ns = listed.ns,
                    .old_label = say("revision {}", listed.last.number),
                    .new_label = say("Kubernetes {}", version_)};
    try {
      return pipeline_.judge(proposal_for(listed, heading));
    } catch (const NothingToCompare&) {
      return describe_notices(heading, {});
    } catch (const Error& error) {
      return describe_failure(heading, error.what());
    } catch (const ToolError& error) {
      return describe_failure(heading, error.what());
    }
  }

 private:
  /// It has no old side, so that all which the release holds counts as new to that version.
  Proposal proposal_for(const ListedRelease& listed, Heading& heading) const {
    Proposal proposal{
        .target = {.release = listed.name, .ns = listed.ns, .kube_version = version_},
        .live = {.kube_version = cluster_.version, .api_versions = cluster_.api_versions}};
    const StoredRelease stored =
        read_release(helm_, proposal.target, revision_in_use(helm_, proposal.target, listed));
    heading.old_label = stored.label;
    heading.old_chart = say("{} {}", stored.chart.name, stored.chart.version);
    proposal.target.purpose = Purpose::scan;
    proposal.target.is_in_fleet = true;
    proposal.target.method = stored.method;
    proposal.new_parts = {stored_part(stored, false)};
    proposal.place_heading = [heading](Heading& given) { given = heading; };
    if (const auto reason = why_out_of_range(helm_, stored.chart.kube_versions, version_)) {
      proposal.complete_inputs = [refusal = ChartRefusal{heading.old_chart, *reason, true}](
                                     Inputs& inputs) { inputs.chart_refusals.push_back(refusal); };
    }
    return proposal;
  }

  const Helm& helm_;
  const Pipeline& pipeline_;
  ClusterApis cluster_;
  KubeVersion version_;
};

}  // namespace

report::Report scan_releases(const LiveCommand& command, bool everywhere,
                             const Pipeline& pipeline) {
  pipeline.progress("Listing releases");
  const std::string ns = everywhere ? "" : helm_namespace(command.helm);
  const std::vector<ListedRelease> listed = list_releases(command.helm, ns);
  Pipeline quiet = pipeline.for_worker(1);
  quiet.finds_causes = false;
  const Scan scan(command, quiet);
  report::Report report{.releases = std::vector<report::Release>(listed.size()),
                        .purpose = Purpose::scan};
  std::atomic<std::size_t> started = 0;
  constexpr std::size_t most_runs_of_helm = 4;
  const auto judge_one = [&](std::size_t index) {
    pipeline.progress(say("Checking {} of {}: {}", ++started, listed.size(), listed[index].name));
    report.releases[index] = scan.judge(listed[index]);
  };
  parallel_for(listed.size(), judge_one, most_runs_of_helm);
  return report;
}

}  // namespace risk
