#pragma once

#include <cstdint>
#include <deque>
#include <map>
#include <set>
#include <vector>

#include "analyzer/kube/fields/permission.h"
#include "analyzer/model/world.h"

namespace risk {

/// The rules of a Role or ClusterRole, with those that are aggregated into it.
struct RoleRules {
  Id id;
  std::vector<Node> rules;
  std::vector<Id> parts;  ///< The roles that are aggregated into it.
  bool known = true;      ///< False if it may exist, but the inputs do not show what it allows.
  std::uint64_t hash = 0;
  /// Only of a long role: the hashes of its rules, and the rules by each target that they name.
  std::set<std::uint64_t> rule_hashes;
  std::map<std::string, std::vector<Node>> by_target;

  bool has(const Node& rule) const;
  bool allows(const Permission& wanted) const;  ///< Wherever it is bound.
};

/// What one binding gives each of its subjects.
struct Grant {
  const Object& binding;
  const RoleRules& role;

  const std::string& ns() const { return binding.id.ns; }  ///< Empty for the whole cluster.
  bool allows(const Permission& wanted) const;
};

/// All that a subject may do, as far as the inputs show.
struct Rights {
  std::vector<const Grant*> grants;

  /// `{.verb = "list", .resource = "pods", .ns = "ci"}`; without `ns`, in the whole cluster.
  bool allows(const Permission& wanted) const;
  /// Whether it is allowed in at least one namespace, on at least one name.
  bool allows_somewhere(std::string_view verb, std::string_view group,
                        std::string_view resource) const;
  /// False if some binding names a role whose rules are not known.
  bool complete() const;
};

/// What one grant allows beyond some other rights.
struct Excess {
  const Grant* grant;
  std::vector<Permission> permissions;  ///< Sorted.
};

/// What `rights` allow and `others` do not: a loss from before to after, a gain the other way.
std::vector<Excess> beyond(const Rights& rights, const Rights& others);

/// A subject is the Id of a ServiceAccount, or of kind User or Group in the RBAC group. The user
/// name of an account gives the account.
Id subject_of(const Object& binding, const Node& subject);
std::vector<Id> subjects_of(const Object& binding);
/// The groups that the subject is known to be in.
std::vector<Id> groups_of(const Id& subject);
Id role_of(const Object& binding);

/// Whether the pods get a token of their account, without which its rights are of no use to them.
bool mounts_token(const World& world, const Workload& workload);

/// Effective RBAC: `world.derived<Permissions>().of(workload.account())`.
class Permissions {
 public:
  explicit Permissions(const World& world);
  Permissions(const Permissions&) = delete;
  Permissions& operator=(const Permissions&) = delete;

  /// With what the subject has through its groups.
  Rights of(const Id& subject) const;
  /// Only the grants that name the subject itself.
  std::span<const Grant* const> naming(const Id& subject) const;
  const std::map<Id, std::vector<const Grant*>>& subjects() const { return by_subject_; }

 private:
  std::map<Id, RoleRules> roles_;
  std::deque<Grant> grants_;
  std::map<Id, std::vector<const Grant*>> by_subject_;
};

}  // namespace risk
