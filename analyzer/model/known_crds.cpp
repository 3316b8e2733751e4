#include "analyzer/model/known_crds.h"

#include <algorithm>
#include <set>

#include "analyzer/base/error.h"
#include "analyzer/base/parallel.h"
#include "analyzer/kube/schema/crd/definition.h"

namespace risk {
namespace {

Manifest crds_in(const Source& file) {
  Manifest crds;
  for (const Document& document : read_documents(file)) {
    const std::string_view kind = document.root["kind"].text();
    if (kind != crd_kind && !(kind.ends_with("List") && document.root["items"].is_list())) continue;
    for (Object& object : objects_in(document, file.name)) {
      if (!is_crd(object.id)) continue;
      const Crd crd{object.declared};
      if (crd.group().empty() || crd.kind().empty() || crd.versions().empty()) {
        throw Error(file.name, object.origin.line,
                    "the CRD needs `spec.group`, `spec.names.kind` and `spec.versions`");
      }
      object.id.ns.clear();
      object.lifecycle = Lifecycle::outside;
      crds.push_back(std::move(object));
    }
  }
  return crds;
}

/// The names of the CRDs of which the inputs already say how they stand in the cluster.
std::set<std::string> settled_crds(const Inputs& inputs) {
  std::set<std::string> names;
  for (const Manifest* objects : {&inputs.live.objects, &inputs.old_side, &inputs.new_side}) {
    for (const Object& object : *objects) {
      // Helm leaves a CRD that is there already as it is, whatever `crds/` holds.
      const bool is_skipped = objects == &inputs.new_side && object.lifecycle == Lifecycle::crds;
      if (is_crd(object.id) && !is_skipped) names.insert(object.id.name);
    }
  }
  return names;
}

}  // namespace

Manifest read_crds(const std::string& path, std::span<const Source> files) {
  std::vector<Manifest> by_file(files.size());
  parallel_for(files.size(), [&](std::size_t index) { by_file[index] = crds_in(files[index]); });
  Manifest crds;
  for (Manifest& some : by_file) std::ranges::move(some, std::back_inserter(crds));
  if (crds.empty()) throw Error(path, 0, "there is no CustomResourceDefinition in it");
  return crds;
}

void assume_crds(std::span<const Object> crds, Inputs& inputs) {
  if (crds.empty()) return;
  const std::set<std::string> settled = settled_crds(inputs);
  std::set<std::pair<std::string_view, std::string_view>> used;
  for (const Manifest* side : {&inputs.old_side, &inputs.new_side}) {
    for (const Object& object : *side) used.emplace(object.id.group, object.id.kind);
  }
  for (const Object& object : crds) {
    const Crd crd{object.declared};
    if (used.contains({crd.group(), crd.kind()}) && !settled.contains(object.id.name) &&
        !inputs.live.covers(object.id))
      inputs.live.objects.push_back(object);
  }
}

}  // namespace risk
