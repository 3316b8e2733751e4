#include "analyzer/check/rule.h"
#include "analyzer/diff/fields.h"
#include "analyzer/model/apply/ownership.h"

namespace risk::rules::apply::taken_from_release {
namespace {

Strings overwritten_fields(const Write& write, const Extensions& extensions) {
  const Node before = write.current->effective.without("metadata");
  const Node after = write.object.effective.without("metadata");
  Strings paths;
  for (FieldChange& change :
       diff_object(write.object.id, {before, before}, {after, after}, extensions, Schema())) {
    if (change.in_secret) return {"data"};
    if (change.old_value.exists()) paths.push_back(std::move(change.path));
  }
  return paths;
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Setting& setting = upgrade.setting();
  if (!setting.target.takes_ownership || !upgrade.engine().stores_release()) return findings;
  for (const Write& write : upgrade.writes()) {
    if (write.current == nullptr || write.previous != nullptr ||
        write.object.lifecycle != Lifecycle::managed)
      continue;
    const std::optional<ReleaseName> other =
        other_release(write.current->effective, setting.target);
    if (!other) continue;
    Finding finding{.subject = write.object.id,
                    .message = tell("{} is taken over from release {} in namespace {}",
                                    write.object.id, as_name(other->name), as_name(other->ns)),
                    .impact =
                        "While that release lists it, an upgrade there overwrites it, and an "
                        "uninstall deletes it"};
    if (const Strings paths = overwritten_fields(write, setting.extensions); !paths.empty())
      finding.message += tell(", which overwrites {}", listed_names(paths));
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/taken-from-release",
    .severity = Severity::warning,
    .summary = "The upgrade takes ownership of an object that belongs to another release.",
    .fix =
        "Give the object another name. To move it, set helm.sh/resource-policy: keep on it, and "
        "take it out of the other release first.",
    .many = "{} objects are taken over from other releases",
    .check = check};

}  // namespace risk::rules::apply::taken_from_release
