#include "cli/workflow/attribution.h"

#include <algorithm>
#include <deque>
#include <set>

#include "analyzer/base/parallel.h"
#include "analyzer/model/values.h"

namespace risk::cli {
namespace {

constexpr int most_renders = 24;

using Keys = std::vector<ValuesKey>;
using Alarms = std::vector<report::Finding*>;

/// But for those that no other render would change, since they were found before the analysis.
bool is_alarm(const report::Finding& finding) {
  return finding.severity != Severity::note && !finding.rule.starts_with("values/") &&
         !is_one_of(finding.rule, {"apply/release-pending", "apply/refused-in-dry-run"});
}

Keys operator+(Keys first, const Keys& second) {
  first.insert(first.end(), second.begin(), second.end());
  return first;
}

/// Keys whose value in force differs, be it through the user or through a changed default.
Keys changed_keys(const Rendering& before, const Rendering& after, const Node& old_values) {
  const Node new_values = merge_values(after.defaults(), after.values());
  std::set<ValuesKey> keys;
  for (const Node* values : {&before.values(), &after.values(), &after.defaults()}) {
    for (const ValuesKey& key : leaf_keys(*values)) {
      const Node& old_value = value_at(old_values, key);
      const Node& new_value = value_at(new_values, key);
      // A key that the new chart brings has no old value to go back to.
      if (values == &after.defaults() && old_value.is_missing()) continue;
      if (old_value != new_value && !(old_value.is_map() && new_value.is_map())) keys.insert(key);
    }
  }
  return {keys.begin(), keys.end()};
}

/// Putting back `keys`, on top of `given`, ends these alarms; `given` alone does not.
struct Lead {
  Keys keys;
  Keys given;
  Alarms alarms;
};

/// The alarms that get no key, or perhaps not all of theirs.
struct Remainder {
  Alarms of_chart;  ///< They stay when every key is put back.
  std::size_t open = 0;
};

/// Narrows the keys down by halves, as in delta debugging.
class Search {
 public:
  explicit Search(const Attribution& attribution)
      : attribution_(attribution),
        old_values_(merge_values(attribution.before.defaults(), attribution.before.values())) {}

  Remainder run(const Alarms& alarms) {
    Lead all{changed_keys(attribution_.before, attribution_.after, old_values_), {}, alarms};
    const auto ended = all.keys.empty() ? Alarms() : ended_by(all.keys, alarms);
    if (!ended) return {.open = alarms.size()};
    all.alarms = *ended;
    Remainder remainder;
    std::set_difference(alarms.begin(), alarms.end(), ended->begin(), ended->end(),
                        std::back_inserter(remainder.of_chart));
    follow(std::move(all));
    for (int renders = 1; !leads_.empty() && renders + 2 <= most_renders; renders += 2) {
      halve(leads_.front());
      leads_.pop_front();
    }
    std::set<const report::Finding*> open;
    for (const Lead& lead : leads_) open.insert(lead.alarms.begin(), lead.alarms.end());
    remainder.open = open.size();
    return remainder;
  }

 private:
  static bool has(const Alarms& alarms, report::Finding* alarm) {
    return std::binary_search(alarms.begin(), alarms.end(), alarm);
  }

  /// Nothing if the chart does not render with these keys put back.
  std::optional<Alarms> ended_by(const Keys& keys, Alarms alarms) const {
    Node values = attribution_.after.values();
    for (const ValuesKey& key : keys) values = with_value(values, key, value_at(old_values_, key));
    std::optional<Manifest> manifest = attribution_.after.with(values);
    if (!manifest) return std::nullopt;
    std::set<std::string> remaining;
    for (const report::Finding& finding : attribution_.assess_with(*std::move(manifest)).findings) {
      if (is_alarm(finding)) remaining.insert(finding.fingerprint);
    }
    std::erase_if(alarms,
                  [&](const auto* alarm) { return remaining.contains(alarm->fingerprint); });
    return alarms;
  }

  void follow(Lead lead) {
    if (lead.alarms.empty() || lead.keys.empty()) return;
    if (lead.keys.size() > 1) return leads_.push_back(std::move(lead));
    for (report::Finding* const alarm : lead.alarms)
      alarm->causes.push_back(key_text(lead.keys[0]));
  }

  void halve(const Lead& lead) {
    const auto middle = lead.keys.begin() + static_cast<std::ptrdiff_t>(lead.keys.size() / 2);
    const std::array halves = {Keys(lead.keys.begin(), middle), Keys(middle, lead.keys.end())};
    std::array<Alarms, 2> ended;
    const auto try_half = [&](std::size_t half) {
      ended[half] = ended_by(lead.given + halves[half], lead.alarms).value_or(Alarms());
    };
    parallel_for(halves.size(), try_half, attribution_.threads);
    Alarms need_both = lead.alarms;
    std::erase_if(need_both,
                  [&](auto* alarm) { return has(ended[0], alarm) || has(ended[1], alarm); });
    for (std::size_t half = 0; half < halves.size(); ++half) {
      follow({halves[half], lead.given, ended[half]});
      follow({halves[half], lead.given + halves[1 - half], need_both});
    }
  }

  const Attribution& attribution_;
  Node old_values_;
  std::deque<Lead> leads_;
};

std::string blame_chart(const Alarms& blamed, const Alarms& all, bool is_same_chart) {
  std::set<std::string> names;
  for (const report::Finding* alarm : blamed) {
    names.insert(say("{} on {}", alarm->rule, alarm->object));
  }
  const bool is_all = blamed.size() == all.size() && names.size() > 1;
  return say("{}, not a values key, causes {}.",
             is_same_chart ? "How the chart is rendered" : "The chart change",
             is_all ? "these findings" : list_words({names.begin(), names.end()}));
}

}  // namespace

void attribute(const Attribution& attribution, report::Release& release) {
  Alarms alarms;
  for (report::Finding& finding : release.findings) {
    if (is_alarm(finding)) alarms.push_back(&finding);
  }
  if (alarms.empty()) return;
  const Remainder remainder = Search(attribution).run(alarms);
  if (!remainder.of_chart.empty())
    release.notices.push_back(blame_chart(remainder.of_chart, alarms, attribution.is_same_chart));
  if (remainder.open > 0) {
    release.notices.push_back(
        say("The values behind {} were not all found: too many keys changed, or the new chart does "
            "not render with the old values.",
            count_of(remainder.open, "finding")));
  }
  for (report::Finding* const alarm : alarms) std::sort(alarm->causes.begin(), alarm->causes.end());
}

}  // namespace risk::cli
