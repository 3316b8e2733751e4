#include "analyzer/model/revisions.h"

#include <algorithm>

#include "analyzer/yaml/path.h"

namespace risk {
namespace {

/// The server and its controllers add fields, so a live value may hold more than was stated.
bool holds_stated(const Node& live, const Node& stated) {
  if (live == stated) return true;
  if (stated.is_list()) {
    return live.is_list() && std::ranges::equal(live.items(), stated.items(), holds_stated);
  }
  return stated.is_map() && live.is_map() &&
         std::ranges::all_of(stated.entries(), [&](const Entry& entry) {
           return holds_stated(live[entry.key], entry.value);
         });
}

}  // namespace

bool is_of_other_revision(const Sides& sides, const Id& id, std::string_view path,
                          const Node& live) {
  return std::ranges::any_of(sides.other_revisions, [&](const Side& revision) {
    const Object* object = revision.find(id);
    return object != nullptr && holds_stated(live, lookup(object->effective, path));
  });
}

Strings describe_half_applied(const Upgrade& upgrade) {
  const std::vector<StoredRevision>& revisions = upgrade.inputs().other_revisions;
  if (revisions.empty() || revisions.back().status == "deployed") return {};
  const Sides& sides = upgrade.sides();
  const Side* deployed =
      revisions.front().status == "deployed" ? &sides.other_revisions.front() : nullptr;
  std::vector<Id> applied;
  std::vector<Id> missed;
  std::vector<Id> strays;
  for (const Object& tried : sides.other_revisions.back().objects) {
    if (tried.lifecycle != Lifecycle::managed) continue;
    const Object* former = deployed != nullptr ? deployed->find(tried.id) : nullptr;
    if (former != nullptr && former->declared == tried.declared) continue;
    const Object* live = sides.cluster.find(tried.id);
    if (live == nullptr && !upgrade.setting().snapshot.covers(tried.id)) continue;
    const bool is_there = live != nullptr && holds_stated(live->effective, tried.effective);
    (is_there ? applied : missed).push_back(tried.id);
    if (live != nullptr && !sides.old_side.find(tried.id) && !sides.new_side.find(tried.id))
      strays.push_back(tried.id);
  }
  const std::string state =
      say("Revision {} is {}", revisions.back().number, revisions.back().status);
  Strings sentences;
  if (applied.empty()) {
    sentences.push_back(state + ", and applied none of its changes.");
  } else if (missed.empty()) {
    sentences.push_back(say("{}, but applied all its changes: {}.", state, list_of(applied)));
  } else {
    sentences.push_back(say("{} and half applied: the cluster has its {}, but not its {}.", state,
                            list_of(applied), list_of(missed)));
  }
  if (!strays.empty()) {
    sentences.push_back(say("Helm will never update or delete {}, which only revision {} has.",
                            list_of(strays), revisions.back().number));
  }
  return sentences;
}

}  // namespace risk
