#include "analyzer/assess/methods.h"

#include <algorithm>
#include <map>
#include <tuple>

#include "analyzer/model/apply/adoption.h"

namespace risk {
namespace {

using Key = std::tuple<const Rule*, Id, std::string, Severity>;

Key key_of(const Found& found) {
  const Finding& finding = found.finding;
  return {found.rule, finding.subject,
          finding.unchecked ? finding.message.unredacted() : finding.key, *finding.severity};
}

struct Verdicts {
  std::set<Key> keys;
  std::set<Id> rejected;
  std::set<Id> unapplied;  ///< Never sent, though they differ from the cluster.

  explicit Verdicts(const std::vector<Found>& all) {
    for (const Found& found : all) {
      keys.insert(key_of(found));
      if (found.is_rejection()) rejected.insert(found.finding.subject);
    }
  }
};

constexpr Wording client_side = "client-side apply, as in Helm 3";
constexpr Wording server_side = "server-side apply, as in Helm 4";

/// Harm that only one method brings is not proven, unless the upgrade fails under both.
void weigh_by_method(Found& found, const Verdicts& own, const Verdicts& other) {
  Finding& finding = found.finding;
  const bool share_a_rejection =
      std::any_of(own.rejected.begin(), own.rejected.end(),
                  [&](const Id& id) { return other.rejected.contains(id); });
  const bool fails_either_way =
      other.rejected.contains(finding.subject) ||
      (found.is_rejection() && other.unapplied.contains(finding.subject)) ||
      (found.is_rejection() && !other.rejected.empty() && !share_a_rejection);
  if (!fails_either_way) mark_unproven(finding);
}

void name_method(Found& found, Wording method, const Verdicts& own, const Verdicts& other) {
  if (found.finding.unchecked) return;
  weigh_by_method(found, own, other);
  found.finding.message += tell(" (under {})", Text(method));
}

/// One fault that both methods meet, with different outcomes: the graver one stands for both.
Found merge_outcomes(Found client, Found server, const Verdicts& by_client,
                     const Verdicts& by_server) {
  const bool server_is_graver = server.finding.severity > client.finding.severity;
  const Text impact = tell("With the apply method of Helm 3: {}. With that of Helm 4: {}",
                           client.finding.impact, server.finding.impact);
  Found graver = std::move(server_is_graver ? server : client);
  weigh_by_method(graver, server_is_graver ? by_server : by_client,
                  server_is_graver ? by_client : by_server);
  graver.finding.impact = impact;
  return graver;
}

using Fault = std::tuple<const Rule*, Id, std::string, std::string>;

Fault fault_of(const Found& found) {
  return {found.rule, found.finding.subject, found.finding.key, found.finding.message.unredacted()};
}

std::optional<ApplyMethod> method_in_snapshot(const Sides& sides) {
  std::optional<ApplyMethod> method;
  for (const Object& object : sides.cluster.objects) {
    const Object* own = sides.old_side.find(object.id);
    if (own == nullptr || own->lifecycle != Lifecycle::managed) continue;
    for (const Node& owner : object.live["metadata"]["managedFields"].items()) {
      if (owner["manager"].text() != "helm") continue;
      if (owner["operation"].text() == "Apply") return ApplyMethod::server;
      method = ApplyMethod::client;
    }
  }
  return method;
}

}  // namespace

std::optional<ApplyMethod> known_method(const Target& target, const Sides& sides) {
  if (target.method) return target.method;
  if (target.helm_major) return *target.helm_major >= 4 ? ApplyMethod::server : ApplyMethod::client;
  if (const std::optional<ApplyMethod> seen = method_in_snapshot(sides)) return seen;
  // Whoever sets one of these options has a release of the only method that it works with.
  if (!target.engine->refuses_unfit_options()) return std::nullopt;
  if (target.forces_replace) return ApplyMethod::client;
  return target.forces_conflicts ? std::optional(ApplyMethod::server) : std::nullopt;
}

bool same_outcome(const Upgrade& client, const Upgrade& server) {
  return std::ranges::equal(client.after().objects(), server.after().objects(), {},
                            &Object::effective, &Object::effective);
}

std::vector<Found> combine_methods(const Upgrade& client_side_upgrade, std::vector<Found> client,
                                   std::vector<Found> server) {
  Verdicts by_client(client);
  for (const Write& write : client_side_upgrade.writes()) {
    if (!fields_unapplied_by_adoption(client_side_upgrade, write).empty())
      by_client.unapplied.insert(write.object.id);
  }
  const Verdicts by_server(server);
  std::vector<Found> combined;
  std::map<Fault, const Found*> server_only;
  for (const Found& found : server) {
    if (!by_client.keys.contains(key_of(found))) server_only.emplace(fault_of(found), &found);
  }
  std::set<const Found*> merged;
  for (Found& found : client) {
    if (const auto twin = server_only.extract(fault_of(found))) {
      merged.insert(twin.mapped());
      found = merge_outcomes(std::move(found), *twin.mapped(), by_client, by_server);
    } else if (!by_server.keys.contains(key_of(found))) {
      name_method(found, client_side, by_client, by_server);
    }
    combined.push_back(std::move(found));
  }
  for (Found& found : server) {
    if (by_client.keys.contains(key_of(found)) || merged.contains(&found)) continue;
    // What a refused write would have done does not happen.
    if (!found.is_rejection() && by_server.rejected.contains(found.finding.subject)) continue;
    name_method(found, server_side, by_server, by_client);
    combined.push_back(std::move(found));
  }
  return combined;
}

}  // namespace risk
