#include <algorithm>
#include <set>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/program_flags.h"

namespace risk::rules::behavior::setting_dropped {
namespace {

std::string last_word(const ChangedSetting& setting) {
  return plain_name(setting.name.substr(setting.name.rfind('.') + 1));
}

/// The names and values that the upgrade brings, under which a setting may live on.
std::set<std::string> arrivals(const Upgrade& upgrade) {
  std::set<std::string> words;
  for (const SettingsChange& change : upgrade.derived<ChangedSettings>().all) {
    for (const ChangedSetting& setting : change.settings) {
      if (!setting.after) continue;
      if (!setting.before) words.insert(last_word(setting));
      if (setting.after->size() > 5) words.insert(*setting.after);
    }
  }
  return words;
}

/// One that was off or empty asked for nothing.
bool had_effect(const ChangedSetting& setting) {
  return !is_one_of(trim(setting.before.value_or("")), {"", "false", "0", "\"\""});
}

bool is_read_at_all(const Upgrade& upgrade, const SettingsChange& change) {
  return !upgrade.after().derived<References>().to(change.owner).empty();
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (only_values_change(upgrade)) return findings;
  const std::set<std::string> arrived = arrivals(upgrade);
  for (const SettingsChange& change : upgrade.derived<ChangedSettings>().all) {
    if (!change.container.empty() || !is_read_at_all(upgrade, change)) continue;
    Texts names;
    Node at;
    bool is_users = false;
    for (const ChangedSetting& setting : change.settings) {
      if (setting.form != ChangedSetting::Form::in_file || setting.after || !had_effect(setting) ||
          arrived.contains(last_word(setting)) || arrived.contains(*setting.before))
        continue;
      is_users |= values_mention(upgrade, *setting.before).value_or(true);
      if (names.empty()) at = setting.at;
      if (std::ranges::count(names, as_text(setting)) == 0) names.push_back(as_text(setting));
    }
    if (names.empty()) continue;
    // Charts often take out one setting of their own that only repeats the default.
    const bool matters = change.same_program && (is_users || names.size() > 1);
    findings.push_back({.subject = change.owner,
                        .at = at,
                        .severity = matters ? Severity::warning : Severity::note,
                        .message = tell("{} loses {}", change.owner, listed(names)),
                        .impact = change.same_program
                                      ? Text("The same program falls back to its defaults")
                                      : "The new image decides what happens instead",
                        .related = upgrade.after().derived<References>().users_of(change.owner)});
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "behavior/setting-dropped",
    .severity = Severity::warning,
    .summary = "A new chart leaves a setting out of a configuration file that pods read.",
    .fix =
        "Restore the setting. The chart may have renamed the values key, or a map in the values "
        "may replace the chart's own.",
    .many = "{} objects lose settings from their files",
    .check = check};

}  // namespace risk::rules::behavior::setting_dropped
