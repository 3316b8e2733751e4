#include "analyzer/source/gitops/inventory/visit.h"

#include <algorithm>

#include "analyzer/base/hash.h"
#include "analyzer/base/unicode.h"
#include "analyzer/kube/api/kinds.h"
#include "analyzer/kube/object.h"
#include "analyzer/source/gitops/inventory/entry_points.h"
#include "analyzer/source/gitops/kustomize/missing_objects.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {
namespace {

void add_object(const Node& object, const std::string& ns, std::vector<Node>& objects) {
  if (object["kind"].text() == "List") {
    for (const Node& item : object["items"].items()) add_object(item, ns, objects);
    return;
  }
  const bool stays = ns.empty() || is_cluster_wide(group_of(object["apiVersion"].text()),
                                                   object["kind"].text(), Knowledge())
                                       .value_or(false);
  if (object["kind"].exists()) objects.push_back(stays ? object : with_namespace(object, ns));
}

void add_documents(const std::vector<Document>& documents, const std::string& ns, Visit& visit) {
  for (const Document& document : documents) add_object(document.root, ns, visit.objects);
}

bool is_readable_in(const FileTree& tree, const std::string& path) {
  try {
    return tree.document(path).exists();
  } catch (const Error&) {
    return false;
  }
}

void read_loose_file(Visit& visit, const Revision& revision) {
  const std::string& path = visit.unit.trail.back();
  try {
    add_documents(revision.tree.documents(path), "", visit);
  } catch (const Error&) {
    const std::string text = searchable_text(revision.tree.read(path));
    const bool is_template = contains(text, "{{") && !is_readable_in(revision.other, path);
    if (mentions_gitops(text) && !is_template) throw;
  }
}

template <typename Test>
bool any_file(const Overlay& overlay, const Test& test) {
  return std::ranges::any_of(overlay.files, [&](const auto& file) {
    return test(searchable_text({file.first, file.second}));
  });
}

void read_overlay(Visit& visit, const Revision& revision, bool uses_flux) {
  const Overlay& overlay = visit.overlay;
  const auto matters = [&](std::string_view text) {
    return mentions_gitops(text) || (uses_flux && mentions_values_holder(text));
  };
  if (!visit.unit.applier && overlay.failure.empty() && !any_file(overlay, matters)) return;
  if (overlay.only_lists && overlay.failure.empty()) {
    for (const Overlay::Listed& listed : overlay.resources) {
      fill_spec(visit.problem,
                [&] { add_documents(visit.unit.tree->documents(listed.file), listed.ns, visit); });
    }
  } else {
    add_documents(read_documents({"kustomize", revision.kustomize.build(overlay)}), "", visit);
  }
}

}  // namespace

void stage_files(Visit& visit) {
  Unit& unit = visit.unit;
  if (!visit.has_problem()) {
    fill_spec(visit.problem, [&] {
      if (visit.is_file) {
        visit.problem.other_inputs = unit.tree->digest(unit.trail.back());
        return;
      }
      visit.overlay = visit.input.artifact->stage(visit.input.folder, visit.input.edits);
      Overlay& overlay = visit.overlay;
      if (!overlay.charts.empty()) {
        if (overlay.left_out.empty()) tolerate_missing_objects(overlay, *unit.tree);
        // Flux has Helm switched off. The charts are judged as an overlay of their own.
        if (unit.applier) overlay.left_out.emplace_back("helmCharts, which Flux does not build");
      }
      unit.sources = overlay.sources;
      unit.resource_files.clear();
      for (const Overlay::Listed& listed : overlay.resources)
        unit.resource_files.push_back(listed.file);
      visit.problem.other_inputs = visit.overlay.digest();
    });
  }
  std::string all =
      say("{}\n{}\n{}\n", unit.cluster, join(unit.trail, "\n"), visit.problem.other_inputs);
  // Whatever applies it has a say in its variables, and in whether it is deleted.
  if (unit.applier) {
    all += to_json(unit.applier->node);
    for (const auto& [name, ciphertext] : unit.applier->unknowns.hidden) all += ciphertext;
  }
  visit.identity = stable_digest(all);
  visit.stage = Visit::Stage::staged;
}

bool can_be_deferred(const Visit& visit) {
  const auto leads_further = [](std::string_view text) {
    return contains_any(text, {"kustomize.toolkit.fluxcd.io/v", "extensions.fluxcd.io/v"}) ||
           mentions_argocd(text);
  };
  const Overlay& overlay = visit.overlay;
  return !visit.is_file && !visit.has_problem() && !overlay.only_lists && overlay.failure.empty() &&
         !any_file(overlay, leads_further);
}

void read_objects(Visit& visit, const Revision& revision, bool uses_flux) {
  visit.stage = Visit::Stage::read;
  if (visit.has_problem()) return;
  fill_spec(visit.problem, [&] {
    if (visit.is_file) return read_loose_file(visit, revision);
    read_overlay(visit, revision, uses_flux);
  });
}

}  // namespace risk::repo
