#include "analyzer/check/claim_growth.h"

#include <algorithm>

#include "analyzer/model/pods/data_fate.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// With their trees. A snapshot also shows those that are left from a higher count of replicas.
std::vector<std::pair<Id, Node>> claims_made_from(const Node& claim_template, const Workload& set,
                                                  const World& world) {
  std::vector<std::pair<Id, Node>> claims;
  const Id first = templated_claim(set, claim_template, 0);
  if (!world.setting().snapshot.covers(first)) {
    for (std::int64_t pod = 0; pod < std::min(set.replicas().value_or(1), most_ordinals); ++pod)
      claims.emplace_back(templated_claim(set, claim_template, first_ordinal(set) + pod),
                          claim_template);
    return claims;
  }
  const std::string stem = first.name.substr(0, first.name.size() - 1);
  for (const Object& claim : world.of_kind("", first.kind, first.ns)) {
    if (claim.id.name.starts_with(stem) && parse_integer(claim.id.name.substr(stem.size())))
      claims.emplace_back(claim.id, claim.live.exists() ? claim.live : claim.effective);
  }
  return claims;
}

Text obstacle_to_growth(const Id& id, const Node& claim, const World& world) {
  if (const std::string_view phase = claim["status"]["phase"].text_or("Bound"); phase != "Bound")
    return tell("claim {} is {}, and only a bound one can grow", as_name(id.name), as_name(phase));
  const Node& name = storage_class_name(claim);
  if (name.text().empty() && (name.exists() || world.find(id) != nullptr))
    return tell("claim {} has no storage class, so it cannot grow", as_name(id.name));
  const Object* storage_class = storage_class_of(world, claim);
  if (storage_class == nullptr ||
      storage_class->effective["allowVolumeExpansion"].boolean_or(false))
    return {};
  return tell("{} does not let claim {} grow", storage_class->id, as_name(id.name));
}

}  // namespace

Remedy growth_of(const std::vector<Id>& claims, const Quantity& size) {
  Remedy remedy;
  Strings names;
  for (const Id& claim : claims) {
    names.push_back(claim.name);
    remedy.edits.push_back({.action = ClusterEdit::Action::patch,
                            .object = claim,
                            .patch = with_path({}, claim_size_path, Node::string(to_text(size)))});
  }
  remedy.text = tell("Grow {} {} to {}, which cannot be undone",
                     names.size() == 1 ? Text("claim") : "claims", listed_names(names), size);
  return remedy;
}

ClaimGrowth plan_claim_growth(const Workload& set, const Node& new_templates, const World& world) {
  ClaimGrowth growth;
  for (const Node& wanted : new_templates.items()) {
    const auto former = std::ranges::find_if(set.claim_templates().items(), [&](const Node& one) {
      return one["metadata"]["name"] == wanted["metadata"]["name"];
    });
    const std::optional<Quantity> size = claim_size(wanted);
    if (former == set.claim_templates().items().end() || !size || claim_size(*former) == size)
      continue;
    std::vector<Id> small;
    for (const auto& [id, claim] : claims_made_from(*former, set, world)) {
      if (claim_size(claim) >= size) continue;
      if (Text obstacle = obstacle_to_growth(id, claim, world); !obstacle.empty())
        return {.obstacle = std::move(obstacle)};
      small.push_back(id);
    }
    if (!small.empty()) growth.remedies.push_back(growth_of(small, *size));
  }
  return growth;
}

}  // namespace risk
