#pragma once

#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "analyzer/kube/fields/quantity.h"
#include "analyzer/model/world.h"

namespace risk {

/// Enough to name and match a StatefulSet's claims, whatever count its manifest states.
constexpr std::int64_t most_ordinals = 200;

/// A volume as one container sees it.
struct Mount {
  Node container;
  Node at;  ///< The item of `volumeMounts`.
  std::string path;
  std::string sub_path;
  Node volume;             ///< Missing if a claim template stands behind the mount.
  Node claim_template;     ///< Missing if a volume does.
  std::vector<Id> claims;  ///< For a claim template, one for each pod.

  bool is_ephemeral() const;
  bool shares_claim_with(const Mount& other) const;
};

std::vector<Mount> mounts_of(const Workload& workload, const Node& container);
/// The mounts of all containers that a claim stands behind.
std::vector<Mount> claim_mounts(const Workload& workload);
/// The mount that holds a file or folder; null if it is on the container's own file system.
const Mount* mount_holding(std::span<const Mount> mounts, std::string_view path);

/// The rest of `path` below `folder`, empty if they are the same; nothing if it is elsewhere.
std::optional<std::string> path_below(std::string_view folder, std::string_view path);

/// The claims that a workload names in its volumes, and which all of its pods therefore share.
std::vector<Id> shared_claims(const Workload& workload);
/// Those, and the claims that its templates make.
std::vector<Id> claims_of(const Workload& workload);
/// The claim that a StatefulSet makes from a template for one of its pods.
Id templated_claim(const Workload& set, const Node& claim_template, std::int64_t ordinal);
std::int64_t first_ordinal(const Workload& set);

constexpr std::string_view claim_size_path = "spec.resources.requests.storage";
std::optional<Quantity> claim_size(const Node& claim);
/// Missing if the claim leaves it to the default.
const Node& storage_class_name(const Node& claim);

/// "ReadWriteOnce" or "ReadWriteOncePod" if pods on two nodes cannot use the claim, else empty.
std::string_view exclusive_mode(const Object& claim);
/// The PersistentVolume that a claim is bound to, if the world shows it.
const Object* bound_volume(const World& world, const Object& claim);

/// Who uses each claim.
class ClaimUsers {
 public:
  explicit ClaimUsers(const World& world);
  std::span<const Workload* const> of(const Id& claim) const;

 private:
  std::map<Id, std::vector<const Workload*>> users_;
};

}  // namespace risk
