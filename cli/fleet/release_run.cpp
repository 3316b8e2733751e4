#include "cli/fleet/release_run.h"

#include "analyzer/assess/redactor.h"
#include "analyzer/base/error.h"
#include "analyzer/source/releases/rewrite.h"
#include "cli/fleet/engine_ways.h"
#include "cli/fleet/locations.h"
#include "cli/workflow/chart_upgrade.h"

namespace risk::cli {
namespace {

using repo::ReleaseChange;
using repo::ReleaseSpec;

/// With `installed: false` a release is defined, and it goes.
ReleaseChange without_switched_off(ReleaseChange change, std::optional<ReleaseSpec>& going) {
  if (change.before && change.before->is_switched_off) change.before = nullptr;
  if (!change.after || !change.after->is_switched_off) return change;
  going = *change.before;
  going->uninstalls = true;
  going->definition = change.after->definition;
  return {.before = &*going};
}

/// "shop 1.2.0 from apps/prod for clusters/eu in main".
std::string label_of(const std::string& what, const ReleaseSpec* spec, const repo::FileTree& tree) {
  if (!spec) return say("nothing in {}", tree.label());
  std::string label = what;
  if (!spec->place.empty() && !what.starts_with(spec->place + " ")) {
    label += (what.empty() ? "" : " with ") + spec->place;
  }
  if (!spec->cluster.empty() && spec->cluster != spec->place) label += " for " + spec->cluster;
  return say("{} in {}", label.empty() ? spec->target.release : label, tree.label());
}

/// Whether one name and namespace serve both sides, which the search for causes needs.
bool is_one_chart(const ReleaseSpec& spec, const Target& target) {
  return spec.charts.size() == 1 && spec.manifests.empty() &&
         spec.target.release == target.release && spec.target.ns == target.ns;
}

void pin_namespace(std::vector<Source>& manifests, const std::string& ns) {
  for (Source& source : manifests) {
    source.bytes = repo::rewrite_manifest(source, [&](Document& document) {
      if (document.root["metadata"]["namespace"].size() == 0) {
        document.root = repo::with_namespace(document.root, ns);
      }
    });
  }
}

/// Gives the side's label, unless the render of its one chart is still to give it.
std::string prepare_side(const FleetRun& run, const ReleaseSpec* spec, const ChartUpgrade& upgrade,
                         std::optional<ChartSide>& side, std::vector<Source>& manifests) {
  if (!spec) return "";
  if (is_one_chart(*spec, upgrade.target)) {
    side = run.workshop.side_of(*spec, spec->charts.front());
    return "";
  }
  Workshop::Rendered rendered = run.workshop.render(*spec, upgrade.live);
  manifests = std::move(rendered.manifests);
  if (spec->target.ns != upgrade.target.ns) pin_namespace(manifests, spec->target.ns);
  return rendered.label;
}

report::Release analyse(const FleetRun& run, const ReleaseChange& change) {
  const ReleaseSpec& latest = change.latest();
  ChartUpgrade upgrade{.target = target_of(change),
                       .live = run.snapshot(latest.live),
                       .unchecked = latest.unchecked,
                       .threads = run.threads_each};
  for (const repo::ChartPart& chart : latest.charts) {
    if (chart.tree || is_exact_version(chart.address.version) || contains(chart.address.chart, "@"))
      continue;
    upgrade.unchecked.emplace_back(
        "The chart's version is not pinned: the newest that fits stands in for the deployed one.");
    break;
  }
  const std::string old_label =
      prepare_side(run, change.before, upgrade, upgrade.old_side, upgrade.old_manifests);
  const std::string new_label =
      prepare_side(run, change.after, upgrade, upgrade.new_side, upgrade.new_manifests);
  report::Release release = assess_charts(run.workshop.helm(), upgrade, run.config, run.secrets);
  if (!upgrade.old_side) release.old_label = old_label;
  if (!upgrade.new_side) release.new_label = new_label;
  release.notices.insert(release.notices.end(), latest.notices.begin(), latest.notices.end());
  explain_engine(change, run.config, release);
  locate_in_repository(change, run.trees, release);
  return release;
}

/// Why the chart refuses to render this side; empty if it does not, or if something else is wrong.
std::string refusal_of(const FleetRun& run, const ReleaseSpec* spec) {
  try {
    if (spec) run.workshop.render(*spec, run.snapshot(spec->live));
  } catch (const Error& error) {
    if (std::string_view(error.what()).starts_with("cannot render")) return error.what();
  }
  return "";
}

report::Release skipped(const ReleaseSpec& spec, const std::string& why) {
  const std::string_view verb =
      spec.stands_for.empty() ? "is not analysed" : "is not analysed in full";
  return {.unchecked = {
              say("{} changes but {}. {}", spec.target.release, verb, Redactor().scrub(why))}};
}

report::Release skipped_for_old_side(const FleetRun& run, const ReleaseSpec& spec,
                                     const std::string& error) {
  return skipped(spec, say("It is broken in {}: {}", run.trees.base.label(), error));
}

/// A change is not to blame for what was broken before it, nor for values that we do not have.
report::Release after_failure(const FleetRun& run, const ReleaseChange& change,
                              const std::string& error) {
  const ReleaseSpec& latest = change.latest();
  const std::string old_refusal = refusal_of(run, change.before);
  const std::string new_refusal = refusal_of(run, change.after);
  const bool wants_values = contains_any(new_refusal, {"execution error", "schema", "nil pointer"});
  if (latest.is_guess && wants_values && (!change.before || !old_refusal.empty())) {
    report::Release release =
        skipped(latest, "It needs values that were not found: " + new_refusal);
    release.unchecked.insert(release.unchecked.end(), latest.unchecked.begin(),
                             latest.unchecked.end());
    return release;
  }
  if (!old_refusal.empty() && new_refusal.empty())
    return skipped_for_old_side(run, latest, old_refusal);
  return {.error = new_refusal.empty() ? Redactor().scrub(error) : new_refusal};
}

report::Release outcome_of(const FleetRun& run, const ReleaseChange& change) {
  const auto [before, after] = change;
  const bool was_broken = before && !before->error.empty();
  if (after && !after->error.empty() && !(after->is_guess && was_broken)) {
    return {.error = Redactor().scrub(after->error)};
  }
  if (was_broken) return skipped_for_old_side(run, *before, before->error);
  for (const ReleaseSpec* spec : {after, before}) {
    if (spec && !spec->unresolved.empty()) return skipped(*spec, spec->unresolved);
  }
  try {
    return analyse(run, change);
  } catch (const Error& error) {
    return after_failure(run, change, error.what());
  }
}

}  // namespace

report::Release assess_release(const FleetRun& run, const ReleaseChange& given) {
  std::optional<ReleaseSpec> going;
  const ReleaseChange change = without_switched_off(given, going);
  report::Release release = outcome_of(run, change);
  release.name = change.latest().target.release;
  release.ns = change.latest().target.ns;
  release.old_label = label_of(release.old_label, change.before, run.trees.base);
  release.new_label = label_of(release.new_label, change.after, run.trees.head);
  return release;
}

}  // namespace risk::cli
