// The release that a Kustomization's plain objects make.

#include <algorithm>

#include "analyzer/base/hash.h"
#include "analyzer/model/values.h"
#include "analyzer/source/gitops/flux/kustomization_source.h"
#include "analyzer/source/gitops/flux/readers.h"
#include "analyzer/source/gitops/flux/sops.h"
#include "analyzer/source/gitops/kustomize/rewrite.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {
namespace {

/// These are judged through the releases that they make.
bool is_definition(const Resource& object) {
  return is_helm_release(object.node) || is_flux_kustomization(object.node) ||
         is_one_of(group_of(object.node["apiVersion"].text()),
                   {"source.toolkit.fluxcd.io", "source.extensions.fluxcd.io"});
}

/// The namespaces for each kind and name. An empty one may be any.
using Holders = std::map<std::string, std::set<std::string>>;

/// The ConfigMaps and Secrets from which either revision takes values or variables.
Holders holders_in_use(const Succession& succession) {
  Holders used;
  for (const Inventory* inventory : {&succession.before(), &succession.after()}) {
    for (const Resource& resource : inventory->resources()) {
      for (const Prerequisite& wanted : prerequisites_of(resource)) {
        if (is_one_of(wanted.kind, {"ConfigMap", "Secret"}))
          used[say("{} {}", wanted.kind, wanted.name)].insert(wanted.ns);
      }
    }
  }
  return used;
}

std::vector<const Resource*> plain_objects(const AppliedUnit& applied, const Holders& used) {
  std::vector<const Resource*> plain;
  std::vector<const Resource*> holders;
  for (const Resource& object : applied.objects) {
    if (is_definition(object)) continue;
    const auto found = used.find(say("{} {}", object.kind(), object.name()));
    const bool is_used =
        found != used.end() && (object.ns().empty() || found->second.contains("") ||
                                found->second.contains(to_text(object.ns())));
    (is_used ? holders : plain).push_back(&object);
  }
  // A pod beside it may read such a holder too.
  std::string pods;
  for (const Resource* object : holders.empty() ? holders : plain) {
    if (object->node["spec"].exists()) pods += to_json(object->node["spec"]);
  }
  for (const Resource* holder : holders) {
    if (contains(pods, json_string(holder->name()))) plain.push_back(holder);
  }
  return plain;
}

/// The document that an object is made from, which is in the first of the files that has one.
std::pair<std::string, const Document*> origin_of(const Node& object, const Unit& unit,
                                                  const std::set<const Document*>& taken) {
  const std::string_view name = object["metadata"]["name"].text();
  enum class Match { name_and_namespace, name_alone, renamed };
  for (const Match match : {Match::name_and_namespace, Match::name_alone, Match::renamed}) {
    for (const std::string& file : unit.resource_files) {
      for (const Document& document : unit.tree->documents(file)) {
        const Node& metadata = document.root["metadata"];
        const std::string_view written = metadata["name"].text();
        if (document.root["kind"] != object["kind"] || taken.contains(&document)) continue;
        if (match == Match::name_and_namespace &&
            metadata["namespace"].text() != object["metadata"]["namespace"].text()) {
          continue;
        }
        if (match == Match::renamed ? contains(name, written) || contains(written, "${")
                                    : written == name) {
          return {file, &document};
        }
      }
    }
  }
  return {unit.sources.empty() ? unit.trail.back() : unit.sources.back(), nullptr};
}

/// Each object at its place in the file that it comes from, so that findings point there.
std::vector<Source> in_their_files(const std::vector<Node>& objects, const Unit& unit,
                                   const std::string& ns) {
  std::vector<Source> sources;
  std::set<const Document*> taken;
  std::map<std::string, std::map<int, Node>> by_line;
  for (const Node& object : objects) {
    const auto [file, document] = origin_of(object, unit, taken);
    if (document == nullptr) {
      sources.push_back({file, to_json(object)});
      continue;
    }
    taken.insert(document);
    const bool is_as_written = !document->root["metadata"]["namespace"].exists() &&
                               with_namespace(document->root, ns) == object;
    by_line[file][document->line] = is_as_written ? document->root : object;
  }
  for (auto& entry : by_line) {
    sources.push_back(
        {entry.first, rewrite_manifest(unit.tree->read(entry.first), [&](Document& document) {
           document.root = entry.second[document.line];
         })});
  }
  return sources;
}

void add_objects(const AppliedUnit& applied, const std::vector<const Resource*>& plain,
                 ReleaseSpec& spec) {
  const Node& common = applied.unit->applier->node["spec"]["commonMetadata"];
  std::vector<Node> objects;
  std::string all;
  Strings encrypted;
  Strings generating;
  UnknownVariables unknowns;
  for (const Resource* object : plain) {
    Node node = with_stand_ins(object->node);
    const std::string name = say("{} {}", object->kind(), object->name());
    if (node != object->node) encrypted.push_back(name);
    if (object->kind() == "ResourceSet") generating.push_back(name);
    if (node != object->node || object->kind() == "ResourceSet")
      spec.other_inputs += stable_digest(to_json(object->node.without("sops")));
    if (common.size() > 0) node = merge_values(node, Node::map({{"metadata", common}}));
    unknowns.hidden.insert(object->unknowns.hidden.begin(), object->unknowns.hidden.end());
    unknowns.undefined.insert(object->unknowns.undefined.begin(), object->unknowns.undefined.end());
    all += stable_digest(to_json(node));
    objects.push_back(std::move(node));
  }
  if (!encrypted.empty())
    spec.unchecked.push_back(say("The encrypted values of {}.", list_words(encrypted, 3)));
  if (!generating.empty())
    spec.unchecked.push_back(
        say("What {} will deploy is not rendered.", list_words(generating, 3)));
  note_unknown_variables(unknowns, spec);
  const std::string& folder = applied.unit->trail.back();
  spec.manifests.push_back(
      {.label = folder.empty() ? "." : folder,
       .digest = all,
       .load = [objects, unit = applied.unit,
                ns = spec.target.ns] { return in_their_files(objects, *unit, ns); },
       .files = applied.unit->sources});
}

ReleaseSpec read_kustomization(const FluxSide& side, const AppliedUnit& applied,
                               const Holders& used) {
  const Unit& unit = *applied.unit;
  const Resource& kustomization = *unit.applier;
  const Node& wanted = kustomization.node["spec"];
  ReleaseSpec spec = spec_for(kustomization, side.revision.defaults);
  spec.key = say("Kustomization {}/{}", kustomization.ns(), kustomization.name());
  spec.cluster = unit.cluster;
  spec.place = unit.trail.back();
  spec.trail = unit.trail;
  spec.unchecked = unit.unchecked;
  Target& target = spec.target;
  use_engine(flux_kustomization_engine(), target);
  target.ns = to_text(wanted["targetNamespace"].text_or(target.ns));
  target.pruning = wanted["prune"].boolean_or(false) ? Pruning::automatic : Pruning::never;
  target.recreates_immutable = wanted["force"].boolean_or(false);

  const std::vector<const Resource*> plain = plain_objects(applied, used);
  spec.holds_nothing = plain.empty();
  target.is_partial = plain.size() < applied.objects.size();
  add_objects(applied, plain, spec);
  if (wanted["ignore"].size() > 0)
    spec.unchecked.emplace_back(
        "The fields in spec.ignore are taken to be applied like any other.");
  for (const Node& reference : wanted["postBuild"]["substituteFrom"].items()) {
    const Resource* holder = side.inventory.find(kustomization, reference["kind"].text(),
                                                 kustomization.ns(), reference["name"].text());
    if (holder != nullptr) spec.values_origins.push_back(written_in(*holder, "metadata"));
  }
  if (const Resource* generator = generator_for(kustomization, side.inventory))
    spec.values_origins.push_back(written_in(*generator, "metadata"));
  read_common_fields(side, kustomization, spec);
  if (!target.lost_prerequisites.empty()) spec.holds_nothing = false;
  if (!side.is_old()) return spec;

  const Fate fate =
      unit.trail.size() == 1 ? Fate::stays : side.succession.fate_of_contents(kustomization);
  spec.uninstalls = fate != Fate::stays;
  target.deletion_races = fate == Fate::raced;
  if (spec.uninstalls)
    spec.teardown = "the Kustomization is deleted with, or pruned by, the one that applied it";
  return spec;
}

}  // namespace

std::vector<ReleaseSpec> read_kustomizations(const FluxSide& side) {
  const Holders used = holders_in_use(side.succession);
  std::vector<ReleaseSpec> specs;
  for (const AppliedUnit& applied : side.inventory.applied)
    specs.push_back(read_kustomization(side, applied, used));
  return specs;
}

}  // namespace risk::repo
