#include "analyzer/model/pods/storage.h"

#include <algorithm>

#include "analyzer/yaml/path.h"

namespace risk {
namespace {

std::string clean_path(std::string_view path) {
  Strings steps;
  for (const std::string_view step : split(path, '/')) {
    if (!step.empty() && step != ".") steps.emplace_back(step);
  }
  return join(steps, "/");
}

Id claim_id(const Workload& workload, std::string_view name) {
  return make_id("", "PersistentVolumeClaim", workload.id().ns, name);
}

/// A set that is scaled to nothing still has the claim of its first pod.
std::vector<Id> templated_claims(const Workload& set, const Node& claim_template) {
  const auto count = std::clamp<std::int64_t>(set.replicas().value_or(1), 1, most_ordinals);
  const std::int64_t start = first_ordinal(set);
  std::vector<Id> claims;
  for (std::int64_t pod = 0; pod < count; ++pod) {
    claims.push_back(templated_claim(set, claim_template, start + pod));
  }
  return claims;
}

Mount read_mount(const Workload& workload, const Node& container, const Node& item) {
  Mount mount{.container = container,
              .at = item,
              .path = "/" + clean_path(item["mountPath"].text()),
              .sub_path = clean_path(item["subPath"].text_or(item["subPathExpr"].text()))};
  for (const Node& claim_template : workload.claim_templates().items()) {
    if (claim_template["metadata"]["name"].text() != item["name"].text()) continue;
    mount.claim_template = claim_template;
    mount.claims = templated_claims(workload, claim_template);
    return mount;
  }
  mount.volume = workload.spec()["volumes"].item_with("name", item["name"].text());
  const std::string_view claim = mount.volume["persistentVolumeClaim"]["claimName"].text();
  if (!claim.empty()) mount.claims.push_back(claim_id(workload, claim));
  return mount;
}

}  // namespace

bool Mount::is_ephemeral() const {
  // A volume with a name and no source is an emptyDir.
  return volume["emptyDir"].exists() || volume["ephemeral"].exists() || volume.size() == 1;
}

bool Mount::shares_claim_with(const Mount& other) const {
  return std::find_first_of(claims.begin(), claims.end(), other.claims.begin(),
                            other.claims.end()) != claims.end();
}

std::vector<Mount> mounts_of(const Workload& workload, const Node& container) {
  std::vector<Mount> mounts;
  for (const Node& item : container["volumeMounts"].items()) {
    mounts.push_back(read_mount(workload, container, item));
  }
  return mounts;
}

std::vector<Mount> claim_mounts(const Workload& workload) {
  std::vector<Mount> mounts;
  for (const Node& container : workload.containers()) {
    for (Mount& mount : mounts_of(workload, container)) {
      if (!mount.claims.empty()) mounts.push_back(std::move(mount));
    }
  }
  return mounts;
}

const Mount* mount_holding(std::span<const Mount> mounts, std::string_view path) {
  const Mount* deepest = nullptr;
  for (const Mount& mount : mounts) {
    if (!path_below(mount.path, path)) continue;
    if (deepest == nullptr || mount.path.size() > deepest->path.size()) deepest = &mount;
  }
  return deepest;
}

std::optional<std::string> path_below(std::string_view folder, std::string_view path) {
  const std::string top = clean_path(folder);
  const std::string whole = clean_path(path);
  if (whole == top) return "";
  if (whole.starts_with(top + "/")) return whole.substr(top.size() + 1);
  return std::nullopt;
}

std::vector<Id> shared_claims(const Workload& workload) {
  std::vector<Id> claims;
  for (const Node& volume : workload.volumes()) {
    const std::string_view name = volume["persistentVolumeClaim"]["claimName"].text();
    if (name.empty()) continue;
    Id claim = claim_id(workload, name);
    if (std::ranges::count(claims, claim) == 0) claims.push_back(std::move(claim));
  }
  return claims;
}

std::vector<Id> claims_of(const Workload& workload) {
  std::vector<Id> claims = shared_claims(workload);
  for (const Node& claim_template : workload.claim_templates().items()) {
    std::ranges::move(templated_claims(workload, claim_template), std::back_inserter(claims));
  }
  return claims;
}

Id templated_claim(const Workload& set, const Node& claim_template, std::int64_t ordinal) {
  return claim_id(set, say("{}-{}-{}", claim_template["metadata"]["name"], set.id().name, ordinal));
}

std::int64_t first_ordinal(const Workload& set) {
  return std::clamp<std::int64_t>(set.object.effective["spec"]["ordinals"]["start"].integer_or(0),
                                  0, INT32_MAX);
}

std::optional<Quantity> claim_size(const Node& claim) {
  return parse_quantity(lookup(claim, claim_size_path));
}

const Node& storage_class_name(const Node& claim) {
  const Node& annotated =
      claim["metadata"]["annotations"]["volume.beta.kubernetes.io/storage-class"];
  return annotated.exists() ? annotated : claim["spec"]["storageClassName"];
}

std::string_view exclusive_mode(const Object& claim) {
  const Node& modes = claim.effective["spec"]["accessModes"];
  if (modes.has_item("ReadWriteMany") || modes.has_item("ReadOnlyMany")) return {};
  return modes.item(0).text();
}

const Object* bound_volume(const World& world, const Object& claim) {
  return world.find(
      make_id("", "PersistentVolume", "", claim.effective["spec"]["volumeName"].text()));
}

ClaimUsers::ClaimUsers(const World& world) {
  for (const Workload& workload : world.workloads()) {
    for (const Id& claim : claims_of(workload)) users_[claim].push_back(&workload);
  }
}

std::span<const Workload* const> ClaimUsers::of(const Id& claim) const {
  const auto found = users_.find(claim);
  if (found == users_.end()) return {};
  return found->second;
}

}  // namespace risk
