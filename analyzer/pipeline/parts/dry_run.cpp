#include "analyzer/model/values.h"
#include "analyzer/pipeline/parts/offline_render.h"
#include "analyzer/pipeline/parts/parts.h"
#include "analyzer/yaml/documents.h"

namespace risk {
namespace {

Strings flags_for(Reuse reuse) {
  switch (reuse) {
    case Reuse::reset:
    case Reuse::reset_by_habit:
      return {"--reset-values"};
    case Reuse::reuse:
      return {"--reuse-values"};
    case Reuse::reset_then_reuse:
      return {"--reset-then-reuse-values"};
    default:
      return {};
  }
}

bool is_from_crds(const Object& object) { return object.lifecycle == Lifecycle::crds; }

/// The user's values as Helm will choose them.
Node values_for(const UpgradeChart& upgrade, const std::optional<StoredRelease>& stored) {
  Node given = merge_user_values(upgrade.side.values);
  const bool drops_stored = upgrade.reuse == Reuse::reset ||
                            upgrade.reuse == Reuse::reset_by_habit ||
                            (upgrade.reuse == Reuse::if_none_given && given.size() > 0);
  return !stored || drops_stored ? given : merge_values(stored->values, given);
}

/// Values that put the old defaults in place of the new ones, as `--reuse-values` does.
Node reverting(const Node& new_defaults, Node old_defaults) {
  for (const auto& [key, value] : new_defaults.entries()) {
    const Node old = old_defaults[key];
    if (old.is_missing()) old_defaults = old_defaults.with(key, Node::null());
    if (old.is_map()) old_defaults = old_defaults.with(key, reverting(value, old));
  }
  return old_defaults;
}

/// The new side of a live upgrade. It comes from Helm's own dry run if that can give it, and else
/// from `helm template` with the values that Helm would choose.
class LiveRender {
 public:
  LiveRender(const Helm& helm, UpgradeChart upgrade, std::optional<StoredRelease> stored,
             const RenderContext& context)
      : helm_(helm),
        upgrade_(std::move(upgrade)),
        stored_(std::move(stored)),
        target_(context.target),
        chart_(std::make_shared<const Chart>(fetch_chart(helm, upgrade_.side))),
        name_("the render of " + chart_->label),
        replacement_(context.values) {}

  const std::shared_ptr<const Chart>& chart() const { return chart_; }

  /// Finds the mode that renders. Gives the values that Helm chooses.
  Node start(const RenderContext& context, RenderedPart& part) {
    const bool is_other_version = context.live.kube_version->minor != target_.kube_version->minor;
    const bool is_other_cluster = is_other_version || !target_.api_versions.empty();
    DryRun run;
    if (is_other_cluster && mentions(chart_->contents, "Capabilities")) {
      part.unchecked.emplace_back(
          "Helm's dry run sees only the version and the APIs that the cluster has now, so the "
          "chart was rendered offline.");
      run = switch_to_template(Mode::offline, context);
    } else {
      run = render(Node());
    }
    const DryRun first = run;
    if (run.obstacle != Obstacle::none) run = work_around(first, context, part);
    // The dry run has held the chart's kubeVersion against the present version only.
    if (is_other_version && mode_ != Mode::offline && !chart_->contents.kube_versions.empty())
      render_plainly(context, run.values);

    read_crds(context, run.values, part);
    note_obstacle(first, part);
    part.label = chart_->label;
    part.text = {name_, std::move(run.manifest)};
    part.manifest = read(part.text.bytes);
    part.sees_cluster = mode_ != Mode::offline;
    // Keys that were dropped on purpose are not lost through a flag.
    part.reuse = replacement_.is_missing() ? upgrade_.reuse : Reuse::reset;
    notes_ = run.notes;
    if (!replacement_.is_missing()) return replacement_;
    return run.values;
  }

  Manifest render_again(const Node& tree) const {
    DryRun trial = render(tree);
    if (trial.obstacle != Obstacle::none) throw Error(trial.message);
    return read(std::move(trial.manifest));
  }

  std::string notes() const {
    return offline_ && mode_ >= Mode::template_with_lookup
               ? offline_->notes(as_given(chosen_values()), {})
               : notes_;
  }

 private:
  /// Each is less faithful than the one before, and stops at less.
  enum class Mode { dry_run, dry_run_taking_ownership, template_with_lookup, offline };

  DryRun work_around(const DryRun& refused, const RenderContext& context, RenderedPart& part) {
    if (refused.obstacle == Obstacle::foreign_object) {
      mode_ = Mode::dry_run_taking_ownership;
      if (const auto run = attempt([&] { return render(Node()); })) return *run;
    }
    if (const auto run =
            attempt([&] { return switch_to_template(Mode::template_with_lookup, context); }))
      return *run;
    part.unchecked.emplace_back("Helm refuses its dry run, so the chart was rendered offline.");
    return switch_to_template(Mode::offline, context);
  }

  static std::optional<DryRun> attempt(const std::function<DryRun()>& render) {
    try {
      DryRun run = render();
      return run.obstacle == Obstacle::none ? std::optional(std::move(run)) : std::nullopt;
    } catch (const ChartFault&) {
      return std::nullopt;
    }
  }

  DryRun switch_to_template(Mode mode, const RenderContext& context) {
    mode_ = mode;
    ChartSide side = upgrade_.side;
    if (mode == Mode::template_with_lookup) side.template_flags.emplace_back("--dry-run=server");
    offline_.emplace(helm_, std::move(side), *chart_, context, chosen_values());
    return render(Node());
  }

  DryRun render(const Node& other) const {
    if (mode_ >= Mode::template_with_lookup) {
      const Node values = other.is_missing() ? chosen_values() : other;
      Assumptions assumed;
      return {.manifest = offline_->render(as_given(values), assumed), .values = values};
    }
    Node tree = other.is_missing() ? replacement_ : other;
    Reuse reuse = tree.is_missing() ? upgrade_.reuse : Reuse::reset;
    if (!tree.is_missing() && stored_ && upgrade_.reuse == Reuse::reuse) {
      // That flag would bring back each stored key that the tree leaves out.
      if (merge_values(stored_->values, tree) == tree) {
        reuse = Reuse::reuse;
      } else {
        tree = merge_values(
            reverting(read_document(chart_->contents.values), default_values(stored_->chart)),
            tree);
      }
    }
    const UserValues& given = upgrade_.side.values;
    UpgradeCommand command{helm_, target_, *chart_, upgrade_.side.template_flags,
                           concat({upgrade_.upgrade_flags, flags_for(reuse)})};
    if (mode_ != Mode::dry_run) command.upgrade_flags.emplace_back("--take-ownership");
    return dry_run_upgrade(command, tree.is_missing() ? given : in_place_of(given, tree));
  }

  Node chosen_values() const {
    return replacement_.is_missing() ? values_for(upgrade_, stored_) : replacement_;
  }

  /// What `helm template` needs to see the values that `helm upgrade` would.
  UserValues as_given(const Node& values) const {
    const bool has_old_defaults = stored_ && upgrade_.reuse == Reuse::reuse;
    return in_place_of(
        upgrade_.side.values,
        has_old_defaults ? merge_values(default_values(stored_->chart), values) : values);
  }

  /// As an install, and without the post-renderer, which never sees `crds/`.
  Source render_plainly(RenderContext context, const Node& values) const {
    context.revision = 1;
    return {name_,
            OfflineRender(helm_, without_post_renderer(upgrade_.side), *chart_, context, values)
                .render(as_given(values), context.assumed)};
  }

  /// The dry run does not print them.
  void read_crds(const RenderContext& context, const Node& values, RenderedPart& part) {
    if (!chart_->contents.has_crds || (!stored_ && upgrade_.skips_crds)) return;
    try {
      const Source text = render_plainly(context, values);
      crds_ = read_manifest({&text, 1});
      std::erase_if(crds_, std::not_fn(is_from_crds));
    } catch (const ChartFault&) {
      part.knows_crds = false;
    }
  }

  Manifest read(std::string text) const {
    Manifest manifest = read_manifest(std::vector<Source>{{name_, std::move(text)}});
    std::erase_if(manifest, is_from_crds);
    manifest.insert(manifest.begin(), crds_.begin(), crds_.end());
    return manifest;
  }

  void note_obstacle(const DryRun& run, RenderedPart& part) const {
    // A real install creates `crds/` before it looks for kinds; its dry run cannot.
    const bool awaits_crds = run.obstacle == Obstacle::kind_not_served &&
                             (target_.expects_crds || (!stored_ && !crds_.empty()));
    // The release's history tells of a pending operation, and more exactly.
    if (run.obstacle == Obstacle::none || run.obstacle == Obstacle::pending_operation ||
        awaits_crds)
      return;
    // Whoever runs the real upgrade may have more rights than whoever checks it.
    if (run.obstacle == Obstacle::no_rights) {
      part.unchecked.push_back(say("Helm's own checks, for lack of rights: {}", run.message));
    } else {
      part.refusals.push_back({.message = run.message});
    }
  }

  const Helm& helm_;
  UpgradeChart upgrade_;
  std::optional<StoredRelease> stored_;
  Target target_;
  std::shared_ptr<const Chart> chart_;
  std::string name_;
  Node replacement_;  ///< For the user's values; often missing.
  std::string notes_;
  Mode mode_ = Mode::dry_run;
  std::optional<OfflineRender> offline_;
  Manifest crds_;
};

}  // namespace

Part dry_run_part(const Helm& helm, UpgradeChart chart, std::optional<StoredRelease> stored) {
  Part part{.chart = chart.side.address.chart,
            .values = values_for(chart, stored),
            .flag_values = values_of_flags(chart.side.values)};
  part.render = [&helm, chart = std::move(chart),
                 stored = std::move(stored)](const RenderContext& context) {
    const auto live = std::make_shared<LiveRender>(helm, chart, stored, context);
    RenderedPart rendered;
    const Node values = live->start(context, rendered);
    rendered.rendering = std::make_shared<const Rendering>(
        live->chart(), values, rendered.manifest,
        [live](const Node& tree) { return live->render_again(tree); },
        [live] { return live->notes(); });
    return rendered;
  };
  return part;
}

}  // namespace risk
