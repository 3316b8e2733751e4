#include "cli/workflow/live_render.h"

#include "analyzer/base/error.h"
#include "analyzer/model/values.h"

namespace risk::cli {
namespace {

Strings flags_for(Reuse reuse) {
  switch (reuse) {
    case Reuse::reset:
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

}  // namespace

LiveRender::LiveRender(UpgradeCommand command, UserValues given, Reuse reuse,
                       const StoredRelease* stored, Strings capabilities)
    : command_(std::move(command)),
      given_(std::move(given)),
      reuse_(reuse),
      stored_(stored),
      capabilities_(std::move(capabilities)),
      name_("the render of " + command_.chart.label) {
  DryRun run = render(Node());
  refusal_ = run.refusal;
  // Each way is less faithful than the one before, and stops at less.
  for (const Way way : {Way::dry_run_taking_ownership, Way::template_with_lookup, Way::offline}) {
    if (run.refusal.empty()) break;
    if (way == Way::dry_run_taking_ownership && !contains(refusal_, "ownership")) continue;
    way_ = way;
    try {
      run = render(Node());
    } catch (const Error& error) {
      if (way == Way::offline) throw Error(say("Helm refuses: {}\n{}", refusal_, error.what()));
    }
  }
  rendering_.emplace(command_.chart.contents, run.values, read(std::move(run.manifest)),
                     [this](const Node& tree) {
                       DryRun trial = render(tree);
                       if (!trial.refusal.empty()) throw Error(trial.refusal);
                       return read(std::move(trial.manifest));
                     });
}

DryRun LiveRender::render(const Node& tree) const {
  if (way_ == Way::dry_run || way_ == Way::dry_run_taking_ownership) {
    const Reuse reuse = tree.is_missing() || reuse_ == Reuse::reuse ? reuse_ : Reuse::reset;
    UpgradeCommand command = command_;
    command.upgrade_flags = concat({command.upgrade_flags, flags_for(reuse)});
    if (way_ != Way::dry_run) command.upgrade_flags.emplace_back("--take-ownership");
    return dry_run_upgrade(command, tree.is_missing() ? given_ : in_place_of(given_, tree));
  }
  const Node values = tree.is_missing() ? chosen_values() : tree;
  const bool has_old_defaults = stored_ != nullptr && reuse_ == Reuse::reuse;
  const Node all = has_old_defaults ? merge_values(default_values(stored_->chart), values) : values;
  // Offline, charts that guard their passwords fail as soon as they are told of an upgrade.
  const bool tells_of_upgrade = has_live_lookup() && stored_ != nullptr;
  return {.manifest = template_upgrade(
              command_, in_place_of(given_, all),
              tells_of_upgrade ? concat({capabilities_, {"--is-upgrade"}}) : capabilities_,
              has_live_lookup() ? Lookup::live : Lookup::empty),
          .values = values};
}

Node LiveRender::chosen_values() const {
  Node given = merge_user_values(given_);
  const bool drops_stored =
      reuse_ == Reuse::reset || (reuse_ == Reuse::if_none_given && given.size() > 0);
  return stored_ == nullptr || drops_stored ? given : merge_values(stored_->values, given);
}

Manifest LiveRender::read(std::string text) const {
  Manifest manifest = read_manifest(std::vector<Source>{{name_, std::move(text)}});
  std::erase_if(manifest, is_from_crds);
  return manifest;
}

std::optional<Manifest> LiveRender::crds() const {
  if (!command_.chart.contents.has_crds) return Manifest();
  UpgradeCommand plain = command_;
  plain.render_flags.clear();  // A post-renderer never sees them.
  try {
    Manifest manifest = read_manifest(std::vector<Source>{
        {name_, template_upgrade(plain, in_place_of(given_, rendering_->values()), capabilities_,
                                 Lookup::empty)}});
    std::erase_if(manifest, std::not_fn(is_from_crds));
    return manifest;
  } catch (const Error&) {
    return std::nullopt;
  }
}

}  // namespace risk::cli
