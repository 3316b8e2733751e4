#include <set>

#include "analyzer/check/rule.h"
#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/model/apply/submissions.h"

namespace risk::rules::apply::duplicate_object {
namespace {

/// The first copy creates the object, and the last is then an update of it.
Findings check_as_update(const Upgrade& upgrade) {
  const Setting& setting = upgrade.setting();
  Findings findings;
  std::set<Id> reported;
  for (const Write& first : upgrade.derived<EarlierCopies>().writes) {
    const Id& id = first.object.id;
    if (first.current != nullptr) continue;
    const Applied last =
        apply_object({*upgrade.sides().new_side.find(id), &first.object, &first.object,
                      setting.method, setting.target, setting.version});
    const std::vector<FrozenChange> changes = frozen_changes(
        {id, first.object.effective, last.effective, setting.version}, setting.extensions);
    if (changes.empty() || !reported.insert(id).second) continue;
    findings.push_back(
        {.subject = id,
         .path = changes.front().path,
         .message = tell("{} is new and is rendered twice", id),
         .impact =
             tell("Helm creates the first copy and fails on the second, since {} is immutable",
                  as_name(changes.front().path))});
  }
  return findings;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  const bool installs = upgrade.sides().is_install();
  if (!upgrade.engine().stores_release()) return findings;
  // Helm 4 patches the second copy onto the first, but its client-side install creates both.
  if (setting.method == ApplyMethod::server || (setting.target.helm_major == 4 && !installs))
    return check_as_update(upgrade);
  std::set<Id> repeated;
  for (const Object& copy : upgrade.sides().new_side.shadowed) {
    if (copy.lifecycle == Lifecycle::managed) repeated.insert(copy.id);
  }
  for (const Write& write : upgrade.writes()) {
    const Id& id = write.object.id;
    if (write.previous != nullptr || write.current != nullptr || !repeated.contains(id)) continue;
    const bool certain = installs || setting.target.helm_major == 3;
    findings.push_back({.subject = id,
                        .proven = certain,
                        .message = tell("{} is new and is rendered twice", id),
                        .impact = tell("{} creates the first copy and fails on the second",
                                       installs ? Text("Helm") : "Helm 3")});
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "apply/duplicate-object",
                       .severity = Severity::error,
                       .concern = Concern::rejection,
                       .evidence = Evidence::apply_method,
                       .summary = "A new object is rendered twice, which Helm 3 refuses.",
                       .fix = "Render the object once, or give each copy its own name.",
                       .many = "{} new objects are rendered twice",
                       .check = check};
}  // namespace risk::rules::apply::duplicate_object
