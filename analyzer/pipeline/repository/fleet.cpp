#include "analyzer/pipeline/repository/fleet.h"

#include <atomic>

#include "analyzer/base/parallel.h"
#include "analyzer/pipeline/render.h"
#include "analyzer/pipeline/repository/neighbours.h"
#include "analyzer/source/gitops/unexplained.h"

namespace risk::repo {
namespace {

/// What the releases of one run share.
struct FleetRun {
  const Comparison& trees;
  const Neighbours& neighbours;
  const Pipeline& pipeline;
  bool has_several_releases;
};

/// One changed release on its way to a report.
class ReleaseRun {
 public:
  ReleaseRun(const FleetRun& run, const Member& member, Strings notices)
      : run_(run), member_(member), change_(member.change()), notices_(std::move(notices)) {}

  /// A change is not to blame for what was broken before it, nor for values that we do not have.
  report::Release judge() const {
    const auto [before, after] = change_;
    const bool was_broken = before && !before->error.empty();
    if (after && !after->error.empty() && !(after->is_guess && was_broken))
      return failed(after->error);
    if (was_broken) return broken_in_base(before->error);
    for (const ReleaseSpec* spec : {after, before}) {
      if (spec && !spec->unresolved.empty()) return skipped(spec->unresolved);
    }
    const ReleaseSpec& latest = change_.latest();
    try {
      Proposal proposal = run_.neighbours.propose(member_);
      proposal.target.is_in_fleet = run_.has_several_releases;
      proposal.notices = concat({notices_, proposal.notices});
      return run_.pipeline.judge(proposal);
    } catch (const Unrenderable& error) {
      if (error.only_old_side) return broken_in_base(error.what());
      if (!error.wants_values || !latest.is_guess) return failed(error.what());
      return skipped(say("It needs values that were not found: {}", error.what()),
                     latest.unchecked);
    } catch (const NothingToCompare& error) {
      return latest.is_listed ? failed(error.what())
                              : skipped("It renders no object on either side.");
    } catch (const Error& error) {
      return failed(error.what());
    } catch (const ToolError& error) {
      return failed(error.what());
    }
  }

 private:
  Heading heading() const {
    Heading heading;
    place_heading(change_, run_.trees, heading);
    return heading;
  }

  report::Release failed(std::string_view error) const {
    return describe_failure(heading(), error, notices_);
  }

  report::Release skipped(const std::string& why, const Strings& more = {}) const {
    const std::string sentence =
        say("{} changes but is not analysed. {}", change_.latest().target.release, why);
    return describe_skipped(heading(), concat({{sentence}, more}), notices_);
  }

  report::Release broken_in_base(std::string_view error) const {
    return skipped(say("It is broken in {}: {}", run_.trees.base.label(), error));
  }

  const FleetRun& run_;
  const Member& member_;
  ReleaseChange change_;
  Strings notices_;
};

std::vector<report::Release> judge_share(const Repository& repository, const Comparison& trees,
                                         const Configs& configs, const FleetOptions& options,
                                         const Search& search, const Pipeline& pipeline) {
  const Fleet& fleet = search.fleet;
  const std::vector<ReleaseChange>& changes = search.changes;
  const std::size_t shard = options.shard.index;
  const std::size_t shards = options.shard.count;
  const std::size_t count = (changes.size() + shards - 1 - shard) / shards;

  // What concerns the whole run goes with its first release, so that one shard alone has it.
  const Strings notices = shard == 0 ? configs.notices : Strings();
  if (count == 0) {
    if (notices.empty()) return {};
    return {describe_notices(
        {.name = "config", .old_label = trees.base.label(), .new_label = trees.head.label()},
        notices)};
  }

  const Pipeline each = pipeline.for_worker(std::max<std::size_t>(1, options.jobs / count));
  const Renderer renderer(search.helm, search.kustomize);
  const Snapshots snapshots(configs.base_rules ? trees.base : trees.head, repository.root(),
                            options.live);
  const ProposalSources sources{trees, renderer, snapshots, pipeline.config.extensions,
                                each.threads};
  const Neighbours neighbours(sources, search);
  const FleetRun run{trees, neighbours, each,
                     std::max(fleet.before.size(), fleet.after.size()) > 1};

  std::vector<report::Release> releases(count);
  std::atomic<std::size_t> started = 0;
  const auto judge_one = [&](std::size_t place) {
    const Member& member = neighbours.changed(shard + place * shards);
    pipeline.progress(say("Checking {} of {}: {}", ++started, count, member.spec().target.release));
    releases[place] = ReleaseRun(run, member, place == 0 ? notices : Strings()).judge();
    member.forget_renders();
  };
  parallel_for(count, judge_one, options.jobs);
  return releases;
}

}  // namespace

report::Report judge_fleet(const Repository& repository, const Comparison& trees,
                           const Configs& configs, const FleetOptions& options,
                           const Pipeline& pipeline) {
  pipeline.progress("Finding releases");
  const Search search(repository, trees, configs, options.search);
  return {.releases = judge_share(repository, trees, configs, options, search, pipeline),
          .commit = trees.head_commit,
          .unexplained = unexplained_files(trees, search.fleet, search.changes, configs.ruling),
          .shards = options.shard.count > 1 ? Strings{to_text(options.shard)} : Strings()};
}

}  // namespace risk::repo
