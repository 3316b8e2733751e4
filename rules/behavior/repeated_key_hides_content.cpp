#include <algorithm>

#include "analyzer/check/rule.h"

namespace risk::rules::behavior::repeated_key_hides_content {
namespace {

/// The names of what only the earlier value holds. Values stay out: they may be secret.
Strings hidden_content(const RepeatedKey& repeat) {
  Strings names;
  for (const Entry& entry : repeat.hidden.entries()) {
    if (entry.value.exists() && !repeat.kept[entry.key].exists()) names.push_back(entry.key);
  }
  std::size_t nameless = 0;
  for (const Node& item : repeat.hidden.items()) {
    const std::string_view name = item["name"].text();
    if (name.empty()) {
      nameless += std::ranges::count(repeat.kept.items(), item) == 0 ? 1 : 0;
    } else if (!repeat.kept.item_with("name", name).exists()) {
      names.emplace_back(name);
    }
  }
  if (nameless > 0) names.push_back(count_of(nameless, "item"));
  return names;
}

bool was_hidden_before(const Object& previous, const RepeatedKey& repeat) {
  return std::ranges::any_of(previous.repeated_keys, [&](const RepeatedKey& earlier) {
    return earlier.key == repeat.key && hidden_content(earlier) == hidden_content(repeat);
  });
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  for (const Object& object : upgrade.sides().new_side.objects) {
    if (object.lifecycle != Lifecycle::managed || object.repeated_keys.empty()) continue;
    const Object* previous = upgrade.sides().old_side.find(upgrade.sides().former_id(object.id));
    for (const RepeatedKey& repeat : object.repeated_keys) {
      const Strings hidden = hidden_content(repeat);
      if (hidden.empty() || (previous != nullptr && was_hidden_before(*previous, repeat))) continue;
      findings.push_back({.subject = object.id,
                          .at = repeat.kept,
                          .key = say("{} {}", repeat.key, hidden.front()),
                          .severity = previous != nullptr ? Severity::warning : Severity::note,
                          .message = say("{} has the key {} twice, and only the last one counts",
                                         object.id, repeat.key),
                          .impact = say("The cluster never sees {}, although the manifest shows it",
                                        list_words(hidden)),
                          .cause = object.id});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/repeated-key-hides-content",
    .severity = Severity::warning,
    .summary =
        "A key appears twice in one map, and the later one hides the content of the earlier.",
    .fix = "Merge the two into one key in the template.",
    .check = check};

}  // namespace risk::rules::behavior::repeated_key_hides_content
