#include "analyzer/source/gitops/flux/kustomization_source.h"

#include "analyzer/source/gitops/flux/published.h"
#include "analyzer/source/gitops/inventory/entry_points.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {
namespace {

const Resource* find_source(const Resource& from, const Node& reference,
                            const Inventory& inventory) {
  return inventory.find(from, reference["kind"].text(), reference["namespace"].text_or(from.ns()),
                        reference["name"].text());
}

/// A file in the folder through which the object is applied.
std::string place_of(const Resource& resource) {
  const Unit& unit = *resource.unit;
  return unit.sources.empty() ? unit.trail.back() : unit.sources.back();
}

Node flux_edits(const Node& spec, const BuildInput& input) {
  Node edits = edits_from(spec);
  if (spec["targetNamespace"].size() > 0) edits = edits.with("namespace", spec["targetNamespace"]);
  std::vector<Node> components;
  for (const Node& component : spec["components"].items()) {
    if (!spec["ignoreMissingComponents"].boolean_or(false) ||
        input.artifact->tree().exists(path_from(input.folder, component.text()))) {
      components.push_back(component);
    }
  }
  return components.empty() ? edits : edits.with("components", Node::list(std::move(components)));
}

}  // namespace

std::string revision_named_by(const Node& ref) {
  for (const std::string_view field : {"commit", "name", "semver"}) {
    if (ref[field].exists()) return to_text(ref[field]);
  }
  if (ref["tag"].exists()) return say("refs/tags/{}", ref["tag"]);
  return ref["branch"].exists() ? say("refs/heads/{}", ref["branch"]) : "";
}

const Resource* generator_for(const Resource& kustomization, const Inventory& inventory) {
  const Node& reference = kustomization.node["spec"]["sourceRef"];
  if (reference["kind"].text() != "ExternalArtifact") return nullptr;
  const Unit& here = *kustomization.unit;
  const Resource* best = nullptr;
  for (const Resource& resource : inventory.resources()) {
    if (resource.kind() == "ArtifactGenerator" && may_share_cluster(*resource.unit, here) &&
        resource.node["spec"]["artifacts"].item_with("name", reference["name"].text()).exists()) {
      if (!best || nearness(here, *resource.unit) > nearness(here, *best->unit)) best = &resource;
    }
  }
  return best;
}

const Artifact& KustomizationSources::artifact_of(const Node& source_spec) {
  const Node& ref = source_spec["ref"];
  const std::string pin =
      to_text(ref["commit"].text_or(ref["tag"].exists() ? say("refs/tags/{}", ref["tag"]) : ""));
  return artifact_in(
      pin.empty() ? revision_.tree : revision_.own.tree_for("", pin, "", revision_.tree),
      source_spec);
}

const Artifact& KustomizationSources::artifact_in(const FileTree& tree, const Node& source_spec) {
  const std::string ignore(source_spec["ignore"].text());
  return artifacts_.try_emplace({&tree, ignore}, tree, ignore).first->second;
}

const Artifact* KustomizationSources::generated_artifact(const Resource& kustomization,
                                                         const Inventory& inventory) {
  const Resource* generator = generator_for(kustomization, inventory);
  if (generator == nullptr) return nullptr;
  const Node& spec = generator->node["spec"];
  const Node& recipe =
      spec["artifacts"].item_with("name", kustomization.node["spec"]["sourceRef"]["name"].text());
  const auto root = root_of_generator(generator->node, place_of(*generator), revision_);
  if (!root) return nullptr;
  const bool is_published = !spec["sources"].item_with("kind", "GitRepository").exists();
  const Artifact* from = nullptr;
  for (const Node& copy : recipe["copy"].items()) {
    const std::string_view alias = split(copy["from"].text_or("@"), '/').front();
    const Node& reference = spec["sources"].item_with("alias", replace_all(alias, "@", ""));
    const std::string_view kind = reference["kind"].text();
    if (!(is_published ? is_published_kind(kind) : kind == "GitRepository") ||
        foreign_sources_.contains(to_text(reference["name"].text()))) {
      return nullptr;
    }
    const Resource* source = find_source(*generator, reference, inventory);
    const Artifact* next = &artifact_of(source && !is_published ? source->node["spec"] : Node());
    if (from != nullptr && from != next) return nullptr;
    from = next;
  }
  if (from == nullptr) return nullptr;
  return &artifacts_.try_emplace({from, *root + to_json(recipe)}, *from, *root, recipe)
              .first->second;
}

BuildInput KustomizationSources::input_of(const Resource& kustomization,
                                          const Inventory& inventory) {
  const Node& spec = kustomization.node["spec"];
  const Node& reference = spec["sourceRef"];
  if (contains(spec["path"].text(), stand_in_prefix))
    throw Unresolved("Its path has a variable that the repository does not show.");
  const Resource* source = find_source(kustomization, reference, inventory);
  const Node git = source && source->kind() == "GitRepository" ? source->node["spec"] : Node();
  const std::string path = path_from("", say("./{}", spec["path"].text()));
  BuildInput input;
  if (const Artifact* generated = generated_artifact(kustomization, inventory)) {
    input = {generated, path};
  } else if (auto folder = folder_applied_by(kustomization.node, place_of(kustomization), revision_,
                                             foreign_sources_)) {
    input = {&artifact_of(git), *std::move(folder)};
  } else if (const std::string_view url = git["url"].text();
             !url.empty() && !revision_.own.is_at(url).value_or(true)) {
    const FileTree& tree =
        revision_.own.tree_for(url, revision_named_by(git["ref"]), path, revision_.tree);
    input = {&artifact_in(tree, git), path};
  } else {
    throw Unresolved(say("It applies {} {}, whose files are not in this repository.",
                         reference["kind"], reference["name"]));
  }
  input.edits = flux_edits(spec, input);
  return input;
}

}  // namespace risk::repo
