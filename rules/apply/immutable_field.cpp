#include <algorithm>
#include <set>

#include "analyzer/check/replacement.h"
#include "analyzer/check/rule.h"
#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/model/apply/replace.h"
#include "analyzer/model/apply/submissions.h"
#include "analyzer/yaml/path.h"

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

constexpr std::string_view selector_path = "spec.selector.matchLabels";

/// Several labels that come and go read better together than path by path.
Text selector_change(const Write& write) {
  const Node before = lookup(write.current->effective, selector_path);
  const Node after = lookup(write.object.effective, selector_path);
  const auto own_labels = [](const Node& labels, const Node& others) {
    Texts pairs;
    for (const Entry& label : labels.entries()) {
      if (others[label.key] != label.value)
        pairs.push_back(tell("{}={}", as_name(label.key), shown(label.value)));
    }
    return pairs;
  };
  const Texts lost = own_labels(before, after);
  const Texts gained = own_labels(after, before);
  if (write.object.id.group != "apps" || lost.size() + gained.size() < 3) return "";
  if (lost.empty()) return tell("spec.selector gains {}", listed(gained, 4));
  if (gained.empty()) return tell("spec.selector loses {}", listed(lost, 4));
  return tell("spec.selector loses {}, and gains {}", listed(lost, 4), listed(gained, 4));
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
  const Text selectors = selector_change(write);
  if (!selectors.empty()) facts.push_back(selectors);
  for (const FrozenChange& change : changes) {
    if (selectors.empty() || !change.path.starts_with(selector_path))
      facts.push_back(describe(change));
  }
  const Text doubt = doubt_about(write, changes);
  Replacement replacement = doubt.empty() || !changes.front().assigned
                                ? plan_replacement(write, upgrade)
                                : Replacement{"Compare it with the live object, or leave it out."};
  return {.subject = write.object.id,
          .at = write.object.declared,
          .path = changes.front().path,
          .proven = doubt.empty(),
          .message = tell("{} changes an immutable field: {}", write.object.id, listed(facts, 4)),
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
    .many = "{} objects change an immutable field",
    .check = check};

}  // namespace risk::rules::apply::immutable_field
