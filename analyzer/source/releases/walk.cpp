#include "analyzer/source/releases/walk.h"

#include <algorithm>
#include <set>

#include "analyzer/base/error.h"
#include "analyzer/base/parallel.h"
#include "analyzer/base/unicode.h"
#include "analyzer/kube/object.h"
#include "analyzer/source/releases/entry_points.h"
#include "analyzer/source/releases/rewrite.h"
#include "analyzer/source/releases/substitution.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {
namespace {

/// One unit on its way into the inventory.
struct Step {
  Unit unit;
  std::optional<Resource> applier;  ///< The Flux Kustomization, if it is no entry point.
  bool is_file = false;
  std::vector<Node> objects;
  ReleaseSpec problem;
};

Node flux_edits(const Node& spec) {
  Node edits = edits_from(spec);
  if (spec["targetNamespace"].size() > 0) edits = edits.with("namespace", spec["targetNamespace"]);
  return spec["components"].size() > 0 ? edits.with("components", spec["components"]) : edits;
}

void add_documents(const std::vector<Document>& documents, const std::string& ns, Step& step) {
  for (const Document& document : documents) {
    step.objects.push_back(ns.empty() ? document.root : with_namespace(document.root, ns));
  }
}

class Walk {
 public:
  explicit Walk(const Revision& revision)
      : revision_(revision),
        points_(find_entry_points(revision)),
        is_routine_(points_.uses_flux && only_helm_releases_differ(revision)) {}

  Inventory run() {
    std::vector<Step> steps;
    for (const std::string& file : points_.files) {
      steps.push_back({.unit = {.trail = {file}, .sources = {file}}, .is_file = true});
    }
    for (const std::string& folder : points_.overlays)
      steps.push_back({.unit = {.trail = {folder}}});
    while (!steps.empty()) {
      parallel_for(steps.size(), [&](std::size_t index) {
        fill_spec(steps[index].problem, [&] { read(steps[index]); });
      });
      const std::size_t known = inventory_.resources().size();
      for (Step& step : steps) record(step);
      steps = steps_after(known);
    }
    return std::move(inventory_);
  }

 private:
  void read(Step& step) const {
    const FileTree& tree = revision_.tree;
    const std::string& path = step.unit.trail.back();
    if (!step.problem.error.empty() || !step.problem.unresolved.empty()) return;
    if (!step.is_file) return read_overlay(step);
    step.problem.other_inputs = tree.digest(path);
    try {
      add_documents(tree.documents(path), "", step);
    } catch (const Error&) {
      const std::string text = searchable_text(tree.read(path));
      const bool is_template = contains(text, "{{") && !is_readable_in(revision_.other, path);
      if (mentions_gitops(text) && !is_template) throw;
    }
  }

  static bool is_readable_in(const FileTree& tree, const std::string& path) {
    try {
      return tree.document(path).exists();
    } catch (const Error&) {
      return false;
    }
  }

  bool matters(const Overlay& overlay) const {
    return !overlay.failure.empty() ||
           std::any_of(overlay.files.begin(), overlay.files.end(), [&](const auto& file) {
             return mentions_gitops(file.second) ||
                    (points_.uses_flux && mentions_values_holder(file.second));
           });
  }

  /// The usual pull request edits a few HelmReleases. It cannot touch an overlay that it leaves as
  /// it is, nor need one that offers nothing to others, so Kustomize need not run on that.
  bool is_beyond_the_change(const Overlay& overlay, const Node& edits) const {
    const auto offers_something = [](const auto& file) {
      return mentions_values_holder(file.second) ||
             contains_any(file.second, {"source.toolkit.fluxcd.io/v",
                                        "kustomize.toolkit.fluxcd.io/v", "argoproj.io/v"});
    };
    return is_routine_ && overlay.failure.empty() &&
           std::none_of(overlay.files.begin(), overlay.files.end(), offers_something) &&
           stage_overlay(revision_.other, overlay.folders.front(), edits).digest() ==
               overlay.digest();
  }

  void read_overlay(Step& step) const {
    const Node edits = step.applier ? flux_edits(step.applier->node["spec"]) : Node();
    const Overlay overlay = stage_overlay(revision_.tree, step.unit.trail.back(), edits);
    if (!matters(overlay)) return;
    step.unit.sources = overlay.sources;
    step.problem.other_inputs = overlay.digest();
    if (overlay.only_lists && overlay.failure.empty()) {
      for (const auto& [file, ns] : overlay.resources) {
        add_documents(revision_.tree.documents(file), ns, step);
      }
    } else if (is_beyond_the_change(overlay, edits)) {
      // It is the same on both sides, and so stays out of the report.
      throw Unresolved("It is not built.");
    } else {
      add_documents(read_documents({"kustomize", revision_.kustomize.build(overlay)}), "", step);
    }
    if (overlay.left_out.empty()) return;
    step.problem.other_inputs = overlay.left_out_content;
    step.problem.unresolved = overlay.what_is_left_out();
    if (!overlay.left_out_content.empty()) step.unit.unchecked = {step.problem.unresolved};
  }

  void record(Step& step) {
    Unit& unit = step.unit;
    unit.tree = &revision_.tree;
    if (step.applier) {
      substitute_variables(*step.applier, inventory_, step.objects);
    } else if (std::any_of(step.objects.begin(), step.objects.end(), is_flux_kustomization)) {
      unit.cluster = step.is_file ? folder_of(unit.trail[0]) : unit.trail[0];
      if (name_of(unit.cluster) == "flux-system") unit.cluster = folder_of(unit.cluster);
    }
    const auto shared = std::make_shared<const Unit>(unit);
    for (const Node& object : step.objects) inventory_.add({object, shared});
    if (!step.problem.error.empty() || !step.problem.unresolved.empty()) record_problem(step);
  }

  void record_problem(Step& step) {
    ReleaseSpec& problem = step.problem;
    stand_in_for(problem, step.unit.trail.back(), revision_.defaults);
    problem.cluster = step.unit.cluster;
    problem.is_guess = true;
    inventory_.problems.push_back(std::move(problem));
  }

  /// For the Flux Kustomizations among the resources from `first` on.
  std::vector<Step> steps_after(std::size_t first) {
    std::vector<Step> steps;
    for (const Resource& resource : std::span(inventory_.resources()).subspan(first)) {
      if (!is_flux_kustomization(resource.node)) continue;
      const Node& spec = resource.node["spec"];
      const std::string name = say("{}/{}", resource.ns(), resource.name());
      if (!seen_.insert(say("{} {} {}", resource.unit->cluster, name, spec)).second) continue;
      Step step{.unit = {.cluster = resource.unit->cluster,
                         .trail = resource.unit->trail,
                         .prunes = spec["prune"].boolean_or(false)},
                .applier = resource};
      std::optional<std::string> folder;
      fill_spec(step.problem, [&] { folder = folder_to_apply(resource, step.problem); });
      // The Kustomization of `flux bootstrap` applies itself, and the files around it.
      const Strings& trail = resource.unit->trail;
      if (folder && (lies_in(trail.front(), *folder) || trail.back() == *folder)) continue;
      step.unit.trail.push_back("Kustomization " + name);
      step.unit.trail.push_back(folder.value_or(step.unit.trail.back()));
      steps.push_back(std::move(step));
    }
    return steps;
  }

  std::string folder_to_apply(const Resource& resource, ReleaseSpec& problem) const {
    const auto folder = folder_applied_by(resource.node, revision_, points_.foreign_sources);
    if (folder) return *folder;
    const Node& reference = resource.node["spec"]["sourceRef"];
    const Resource* source =
        inventory_.find(resource, reference["kind"].text(),
                        reference["namespace"].text_or(resource.ns()), reference["name"].text());
    problem.other_inputs = to_json(resource.node["spec"]) + (source ? to_json(source->node) : "");
    throw Unresolved(say("It applies {} {}, whose files are not in this repository.",
                         reference["kind"], reference["name"]));
  }

  const Revision& revision_;
  const EntryPoints points_;
  const bool is_routine_;
  Inventory inventory_;
  std::set<std::string> seen_;
};

}  // namespace

Inventory take_inventory(const Revision& revision) { return Walk(revision).run(); }

}  // namespace risk::repo
