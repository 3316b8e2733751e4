#include "analyzer/source/gitops/flux/flux.h"

#include <algorithm>

#include "analyzer/source/gitops/flux/readers.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {

void read_common_fields(const FluxSide& side, const Resource& resource, ReleaseSpec& spec) {
  const Node& wanted = resource.node["spec"];
  const auto is_suspended = [](const Resource* object) {
    return object != nullptr && object->node["spec"]["suspend"].boolean_or(false);
  };
  for (const Resource* object : {&resource, resource.unit->applier.get()}) {
    if (!is_suspended(object)) continue;
    spec.notices.push_back(
        say("The {} is suspended: this happens once it is resumed.", object->kind()));
    break;
  }
  if (wanted["kubeConfig"].exists()) {
    spec.unchecked.emplace_back("It is applied to another cluster, which its kubeConfig names.");
    spec.other_inputs += to_json(wanted["kubeConfig"]);
  }
  if (wanted["serviceAccountName"].exists()) {
    spec.unchecked.push_back(
        say("Whether ServiceAccount {} may apply it.", wanted["serviceAccountName"]));
    spec.other_inputs += wanted["serviceAccountName"].text();
  }
  if (side.is_old()) return;
  spec.target.lost_prerequisites = side.succession.lost_prerequisites(resource);
  for (const Id& lost : spec.target.lost_prerequisites) spec.other_inputs += to_text(lost);
  for (const Resource* old : side.succession.before().copies_of(resource)) {
    if (!is_suspended(old) || is_suspended(&resource)) continue;
    const Resource* next = side.succession.successor_of(*old);
    if (next == nullptr || next->unit != resource.unit || next->ns() != resource.ns()) continue;
    spec.unchecked.emplace_back(
        "It is resumed: what changed while it was suspended is applied too.");
    spec.other_inputs += "resumed";
  }
}

void note_unknown_variables(const UnknownVariables& unknowns, ReleaseSpec& spec) {
  if (!unknowns.hidden.empty()) {
    for (const auto& [name, ciphertext] : unknowns.hidden) spec.other_inputs += ciphertext;
    spec.unchecked.push_back(
        say("Variables that are encrypted or not in the repository were given stand-in values: {}.",
            list_of_keys(unknowns.hidden)));
    spec.is_guess = true;
  }
  if (unknowns.undefined.empty()) return;
  spec.unchecked.push_back(
      say("Nothing defines the variable {}. With strict substitution, the default from Flux 2.9 "
          "on, the whole Kustomization fails; else the value is empty, as here.",
          list_of(unknowns.undefined)));
  for (const std::string& name : unknowns.undefined) spec.other_inputs += name;
}

std::vector<ReleaseSpec> flux_releases(const Revision& revision, const Inventory& inventory,
                                       const Succession& succession) {
  const FluxSide side{revision, inventory, succession};
  std::vector<ReleaseSpec> specs = read_kustomizations(side);
  std::ranges::move(moved_sources(side), std::back_inserter(specs));
  for (const Resource& resource : inventory.resources()) {
    if (is_helm_release(resource.node)) specs.push_back(read_helm_release(side, resource));
  }
  return specs;
}

}  // namespace risk::repo
