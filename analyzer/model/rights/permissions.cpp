#include "analyzer/model/rights/permissions.h"

#include <algorithm>
#include <set>

#include "analyzer/kube/api/built_in.h"
#include "analyzer/kube/fields/selector.h"
#include "analyzer/yaml/path.h"

namespace risk {
namespace {

constexpr std::string_view account_prefix = "system:serviceaccount:";

Id cluster_role(std::string_view name) { return make_id(groups::rbac, "ClusterRole", "", name); }

/// The selectors of the roles that are aggregated into this one.
std::vector<Node> aggregation_of(const Object* role, const Id& id) {
  if (role != nullptr) {
    const auto selectors = role->effective["aggregationRule"]["clusterRoleSelectors"].items();
    return {selectors.begin(), selectors.end()};
  }
  if (!id.ns.empty() || !is_one_of(id.name, {"admin", "edit", "view"})) return {};
  const std::string label = "rbac.authorization.k8s.io/aggregate-to-" + id.name;
  return {selector_of_labels(Node::map({{label, Node::string("true")}}))};
}

std::vector<Id> parts_of(const World& world, const Id& id, const std::vector<Node>& selectors) {
  std::vector<Id> parts;
  if (selectors.empty()) return parts;
  if (id.name == "admin") parts.push_back(cluster_role("edit"));
  if (id.name == "edit") parts.push_back(cluster_role("view"));
  for (const Object& other : world.of_kind(groups::rbac, "ClusterRole")) {
    const Node& labels = other.effective["metadata"]["labels"];
    const auto matches = [&labels](const Node& selector) {
      return selector_matches(selector, labels);
    };
    if (std::ranges::any_of(selectors, matches)) parts.push_back(other.id);
  }
  return parts;
}

/// A controller overwrites the rules of an aggregated role, so what it holds itself does not count.
std::vector<Node> own_rules(const Object* role, const Id& id, bool aggregated) {
  if (role == nullptr || (aggregated && is_built_in(id))) return built_in_rules(id);
  if (aggregated) return {};
  const auto rules = role->effective["rules"].items();
  return {rules.begin(), rules.end()};
}

std::string target_key(std::string_view group, std::string_view resource, std::string_view name) {
  return say("{} {} {}", group, resource, name);
}

/// A URL is matched by its prefix, so all the rules that have one share a key.
void index_rule(const Node& rule, RoleRules& role) {
  if (!role.rule_hashes.insert(rule.hash()).second) return;
  if (rule["nonResourceURLs"].exists()) role.by_target[Permission::url_group].push_back(rule);
  Strings names = texts_of(rule["resourceNames"]);
  if (names.empty()) names.emplace_back();
  for (const Node& group : rule["apiGroups"].items()) {
    for (const Node& resource : rule["resources"].items()) {
      for (const std::string& name : names)
        role.by_target[target_key(group.text(), resource.text(), name)].push_back(rule);
    }
  }
}

/// The keys of all the rules that could allow it.
Strings target_keys(const Permission& wanted) {
  if (wanted.is_url()) return {Permission::url_group};
  Strings resources = {wanted.resource, "*"};
  if (const std::size_t slash = wanted.resource.find('/'); slash != std::string::npos)
    resources.push_back("*" + wanted.resource.substr(slash));
  Strings keys;
  for (const std::string_view group : {std::string_view(wanted.group), std::string_view("*")}) {
    for (const std::string& resource : resources) {
      keys.push_back(target_key(group, resource, ""));
      if (!wanted.name.empty()) keys.push_back(target_key(group, resource, wanted.name));
    }
  }
  return keys;
}

RoleRules resolve_role(const World& world, const Id& id) {
  RoleRules resolved{.id = id};
  std::set<Id> seen{id};
  for (std::vector<Id> waiting{id}; !waiting.empty();) {
    const Id next = waiting.back();
    waiting.pop_back();
    const Object* role = world.find(next);
    const std::vector<Node> selectors = aggregation_of(role, next);
    const std::vector<Node> rules = own_rules(role, next, !selectors.empty());
    resolved.rules.insert(resolved.rules.end(), rules.begin(), rules.end());
    if (role == nullptr && rules.empty()) {
      resolved.known = world.presence(next) == Presence::absent && !is_built_in(next);
    }
    for (const Id& part : parts_of(world, next, selectors)) {
      if (!seen.insert(part).second) continue;
      resolved.parts.push_back(part);
      waiting.push_back(part);
    }
  }
  resolved.hash = Node::list(resolved.rules).hash();
  constexpr std::size_t most_searched = 64;
  if (resolved.rules.size() > most_searched) {
    for (const Node& rule : resolved.rules) index_rule(rule, resolved);
  }
  return resolved;
}

bool any_allows(const std::vector<Node>& rules, const Permission& wanted) {
  return std::ranges::any_of(rules,
                             [&wanted](const Node& rule) { return rule_allows(rule, wanted); });
}

bool has_rule(const Rights& rights, const Node& rule, const std::string& ns) {
  return std::ranges::any_of(rights.grants, [&rule, &ns](const Grant* grant) {
    return (grant->ns().empty() || grant->ns() == ns) && grant->role.has(rule);
  });
}

bool everyone_may(const Permission& wanted) {
  static const std::vector<Node> rules = rules_of_every_account();
  return any_allows(rules, wanted);
}

}  // namespace

bool RoleRules::has(const Node& rule) const {
  return rule_hashes.empty() ? std::ranges::find(rules, rule) != rules.end()
                             : rule_hashes.contains(rule.hash());
}

bool RoleRules::allows(const Permission& wanted) const {
  if (rule_hashes.empty()) return any_allows(rules, wanted);
  return std::ranges::any_of(target_keys(wanted), [&](const std::string& key) {
    const auto found = by_target.find(key);
    return found != by_target.end() && any_allows(found->second, wanted);
  });
}

bool Grant::allows(const Permission& wanted) const {
  if (!ns().empty() && (wanted.is_url() || ns() != wanted.ns)) return false;
  return role.allows(wanted);
}

bool Rights::allows(const Permission& wanted) const {
  const auto allowing = [&wanted](const Grant* grant) { return grant->allows(wanted); };
  return std::ranges::any_of(grants, allowing) || everyone_may(wanted);
}

bool Rights::allows_somewhere(std::string_view verb, std::string_view group,
                              std::string_view resource) const {
  Permission wanted{std::string(verb), std::string(group), std::string(resource)};
  for (const Grant* grant : grants) {
    if (!grant->ns().empty() && is_cluster_resource(group, resource)) continue;
    for (const Node& rule : grant->role.rules) {
      wanted.name = rule["resourceNames"].item(0).text();
      if (rule_allows(rule, wanted)) return true;
    }
  }
  return false;
}

bool Rights::complete() const {
  return std::ranges::all_of(grants, [](const Grant* grant) { return grant->role.known; });
}

std::vector<Excess> beyond(const Rights& rights, const Rights& others) {
  if (rights.grants.empty()) return {};
  // Nearly all grants are on both sides, and those need not be spelled out.
  std::set<std::pair<std::uint64_t, std::string_view>> shared;
  for (const Grant* grant : others.grants) shared.emplace(grant->role.hash, grant->ns());
  std::vector<Excess> excesses;
  for (const Grant* grant : rights.grants) {
    if (shared.contains({grant->role.hash, grant->ns()})) continue;
    std::set<Permission> extra;
    for (const Node& rule : grant->role.rules) {
      if (has_rule(others, rule, grant->ns())) continue;
      for (Permission& permission : permissions_of(rule, grant->ns())) {
        if (!others.allows(permission)) extra.insert(std::move(permission));
      }
    }
    if (!extra.empty()) excesses.push_back({grant, {extra.begin(), extra.end()}});
  }
  return excesses;
}

Id subject_of(const Object& binding, const Node& subject) {
  const std::string_view kind = subject["kind"].text();
  const std::string_view name = subject["name"].text();
  if (kind == "ServiceAccount") {
    return make_id("", kind, subject["namespace"].text_or(binding.id.ns), name);
  }
  if (kind == "User" && name.starts_with(account_prefix)) {
    const auto parts = split(name.substr(account_prefix.size()), ':');
    if (parts.size() == 2) return make_id("", "ServiceAccount", parts[0], parts[1]);
  }
  return make_id(groups::rbac, kind, "", name);
}

std::vector<Id> subjects_of(const Object& binding) {
  std::vector<Id> subjects;
  for (const Node& subject : binding.effective["subjects"].items())
    subjects.push_back(subject_of(binding, subject));
  return subjects;
}

std::vector<Id> groups_of(const Id& subject) {
  const auto group = [](std::string_view name) { return make_id(groups::rbac, "Group", "", name); };
  const Id everyone = group("system:authenticated");
  const Id accounts = group("system:serviceaccounts");
  if (subject.kind == "ServiceAccount")
    return {group(accounts.name + ":" + subject.ns), accounts, everyone};
  if (subject.kind == "Group" && subject.name.starts_with(accounts.name + ":"))
    return {accounts, everyone};
  if (is_one_of(subject.name, {everyone.name, "system:unauthenticated", "system:anonymous"}))
    return {};
  return {everyone};
}

Id role_of(const Object& binding) {
  const Node& role = binding.effective["roleRef"];
  if (role["kind"].text() != "Role") return cluster_role(role["name"].text());
  return make_id(groups::rbac, "Role", binding.id.ns, role["name"].text());
}

Permissions::Permissions(const World& world) {
  for (const std::string_view kind : {"ClusterRoleBinding", "RoleBinding"}) {
    for (const Object& binding : world.of_kind(groups::rbac, kind)) {
      const Id id = role_of(binding);
      auto role = roles_.find(id);
      if (role == roles_.end()) role = roles_.emplace(id, resolve_role(world, id)).first;
      grants_.push_back({binding, role->second});
      for (const Node& subject : binding.effective["subjects"].items()) {
        std::vector<const Grant*>& grants = by_subject_[subject_of(binding, subject)];
        if (grants.empty() || grants.back() != &grants_.back()) grants.push_back(&grants_.back());
      }
    }
  }
}

std::span<const Grant* const> Permissions::naming(const Id& subject) const {
  const auto found = by_subject_.find(subject);
  if (found == by_subject_.end()) return {};
  return found->second;
}

Rights Permissions::of(const Id& subject) const {
  const auto own = naming(subject);
  Rights rights{{own.begin(), own.end()}};
  for (const Id& group : groups_of(subject)) {
    const auto shared = naming(group);
    rights.grants.insert(rights.grants.end(), shared.begin(), shared.end());
  }
  return rights;
}

bool mounts_token(const World& world, const Workload& workload) {
  if (!select(workload.spec(), "volumes[].projected.sources[].serviceAccountToken").empty())
    return true;
  constexpr std::string_view field = "automountServiceAccountToken";
  const Object* account = world.find(workload.account());
  return workload.spec()[field].boolean_or(account == nullptr ||
                                           account->effective[field].boolean_or(true));
}

}  // namespace risk
