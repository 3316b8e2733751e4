#include <algorithm>
#include <set>

#include "analyzer/check/replacement.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/model/apply/replace.h"
#include "analyzer/model/apply/submissions.h"

namespace risk::rules::apply::immutable_field {
namespace {

/// Long values are left to the diff: cutting one could hide a secret from the redactor.
bool fits(const Node& value) {
  const std::string text = to_text(value);
  return !value.is_secret() && text.size() <= 80 && !contains_any(text, {"\n", "\\"});
}

Text shown(const Node& value) {
  return value.text().empty() && value.is_string() ? "\"\"" : as_value(value);
}

Text describe(const FrozenChange& change) {
  if (change.reordered) return tell("{} changes its order", as_name(change.path));
  if (!change.before.exists()) {
    return fits(change.after) ? tell("{} is set to {}", as_name(change.path), shown(change.after))
                              : tell("{} is added", as_name(change.path));
  }
  if (!change.after.exists()) {
    return fits(change.before)
               ? tell("{} ({}) is removed", as_name(change.path), shown(change.before))
               : tell("{} is removed", as_name(change.path));
  }
  if (!fits(change.before) || !fits(change.after)) return tell("{} changes", as_name(change.path));
  return tell("{} changes from {} to {}", as_name(change.path), shown(change.before),
              shown(change.after));
}

/// What keeps the rejection from being certain, if anything.
Text doubt_about(const Write& write, const std::vector<FrozenChange>& changes) {
  const Object& current = *write.current;
  if (std::ranges::all_of(changes, &FrozenChange::assigned)) {
    return "Unless that is the value which the cluster assigned";
  }
  if (current.id.is("batch", "Job") && !current.live.exists() &&
      current.effective["spec"]["ttlSecondsAfterFinished"].exists()) {
    return "Unless the Job has expired by then";
  }
  return "";
}

Finding report(const Write& write, const std::vector<FrozenChange>& changes,
               const Upgrade& upgrade) {
  Texts facts;
  for (const FrozenChange& change : changes) facts.push_back(describe(change));
  const Text doubt = doubt_about(write, changes);
  Replacement replacement = doubt.empty() || !changes.front().assigned
                                ? plan_replacement(write, upgrade)
                                : Replacement{"Compare it with the live object, or leave it out."};
  return {.subject = write.object.id,
          .at = write.object.declared,
          .path = changes.front().path,
          .proven = doubt.empty(),
          .message = tell("{} changes what is immutable: {}", write.object.id, listed(facts, 4)),
          .impact = doubt.empty() ? "The API server refuses the update, and the upgrade fails"
                                  : tell("{}, the API server refuses the update", doubt),
          .fix = std::move(replacement.advice),
          .remedies = std::move(replacement.remedies)};
}

Findings check(const Upgrade& upgrade) {
  const Setting& setting = upgrade.setting();
  Findings findings;
  std::set<Id> reported;
  for (const Write* write : writes_of_all_copies(upgrade)) {
    const Id& id = write->object.id;
    if (write->current == nullptr) continue;
    std::vector<FrozenChange> changes =
        frozen_changes({id, write->current->effective, write->object.effective, setting.version},
                       setting.extensions);
    std::erase_if(changes, [&](const FrozenChange& change) {
      return is_lost_by_replace(upgrade, *write, change);
    });
    if (!changes.empty() && reported.insert(id).second)
      findings.push_back(report(*write, changes, upgrade));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/immutable-field",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .summary = "The upgrade changes a field that cannot change once the object exists.",
    .fix = "Keep the old value, or give the object a new name so that it is replaced.",
    .many = "{} objects change a field that is immutable",
    .check = check};

}  // namespace risk::rules::apply::immutable_field
