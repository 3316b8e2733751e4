#include <re2/re2.h>
#include <array>

#include "analyzer/check/phrases.h"
#include "analyzer/check/rule.h"
#include "analyzer/model/intent.h"

namespace risk::rules::behavior::vital_setting_changed {
namespace {

using Form = ChangedSetting::Form;

/// What programs commonly call the settings of one kind, matched against the end of a name that is
/// in lower case, with a dot between its words.
struct Subject {
  RE2 name;
  Wording impact;
  bool matters_when_added = false;
};

RE2 ending(std::string_view words) { return RE2(say(R"((?:^|\.)(?:{})$)", words)); }

const std::array<Subject, 6>& subjects() {
  static const std::array<Subject, 6> all{{
      {ending(
           R"((?:cluster|node|replica\.?set|master|broker|member)\.?(?:name|id)|(?:election|lease|lock|owner|instance)\.?(?:id|name)|cluster\.token|(?:consumer\.?group|group\.?id))"),
       "New pods take on another identity, and do not recognise their peers or what they own"},
      {ending(
           R"(database|db\.?name|database\.?name|db|keyspace|bucket(?:\.?name)?s?|(?:index|key|table|path)\.?prefix|tenant(?:\.?id)?|(?:storage|store|db|database|uploader|state)\.?(?:type|backend|driver|engine)|object\.?store)"),
       "The program looks for its data in another place, or in another form"},
      {ending(
           R"(user\.?name|(?:db|database|admin|root|auth)\.?user|client\.?id|realm|issuer(?:\.url)?)"),
       "The program logs in, or expects logins, under a name that may not exist"},
      {ending(
           R"((?:root|base|external|public)\.?(?:url|href)|(?:base|context|root|relative)\.?path|(?:route|url|uri)\.?prefix)"),
       "Links, redirects and probes that use the old address stop working"},
      {ending(
           R"((?:ingress|controller|gateway)\.?class(?:\.?name)?|controller\.?name|(?:watch|watched|target)\.?namespaces?|(?:label|namespace)\.?(?:selector|filter)|domain\.?filter)"),
       "The controller looks after other objects than before", true},
      {ending(R"(retention(?:\.?(?:time|period|days|size|hours))?)"),
       "Data may be deleted sooner than before"},
  }};
  return all;
}

/// "storage.bucket.name" for STORAGE_BUCKET_NAME, --storage-bucket-name and storage.bucketName.
std::string words_of(std::string name) {
  static const RE2 hump("([a-z0-9])([A-Z])");
  static const RE2 gap(R"([^A-Za-z0-9]+)");
  RE2::GlobalReplace(&name, hump, R"(\1.\2)");
  RE2::GlobalReplace(&name, gap, ".");
  while (name.ends_with('.')) name.pop_back();
  return lower(name);
}

std::optional<bool> switch_state(const std::optional<std::string>& value) {
  const std::string word = lower(value.value_or(""));
  if (is_one_of(word, {"true", "yes", "on"})) return true;
  if (is_one_of(word, {"false", "no", "off"})) return false;
  return std::nullopt;
}

bool flips_protection(const ChangedSetting& setting, const std::string& words) {
  static const RE2 protection = ending(
      R"((?:(?:enable|disable|use|require)\.)?(?:m?tls|ssl|https|auth|authentication|sasl|insecure|security|proxy\.protocol)(?:\.(?:enabled?|disabled?|required))?|allow\.(?:empty\.password|anonymous\w*|plaintext\.\w+))");
  const std::optional<bool> before = switch_state(setting.before);
  const std::optional<bool> after = switch_state(setting.after);
  return before && after && before != after && RE2::PartialMatch(words, protection);
}

/// A value that is filled in later, or that only changes its spelling, cannot be compared.
bool is_comparable(const ChangedSetting& setting) {
  const std::string before = lower(trim(setting.before.value_or("")));
  const std::string after = lower(trim(setting.after.value_or("")));
  return !after.empty() && !contains_any(before + after, {"$", "{{", "%(", "\n"}) &&
         before != after && before + "/" != after && before != after + "/" &&
         !switch_state(setting.after);
}

Text impact_of(const ChangedSetting& setting) {
  const std::string words = words_of(setting.name);
  if (flips_protection(setting, words))
    return "Clients and peers that are set up for the old way can no longer connect, or connect "
           "unprotected";
  if (!is_comparable(setting)) return {};
  for (const Subject& subject : subjects()) {
    const bool counts = !setting.before.value_or("").empty() ||
                        (subject.matters_when_added && setting.form != Form::in_file);
    if (counts && RE2::PartialMatch(words, subject.name)) return subject.impact;
  }
  return {};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (only_values_change(upgrade)) return findings;
  for (const SettingsChange& change : upgrade.derived<ChangedSettings>().all) {
    if (change.is_renamed) continue;
    for (const ChangedSetting& setting : change.settings) {
      Text impact = impact_of(setting);
      // The user has it changed on purpose, along with the chart.
      if (impact.empty() ||
          (!switch_state(setting.after) && values_mention(upgrade, *setting.after) == true))
        continue;
      findings.push_back(
          {.subject = change.owner,
           .at = setting.at,
           .key = say("{} {} {}", change.container, setting.file,
                      setting.at.is_secret() && !setting.file.empty() ? "" : setting.name),
           .severity = setting.before ? Severity::warning : Severity::note,
           .message = tell("{} {} {}", label_of(change),
                           setting.before ? Text("changes") : "starts to set", setting),
           .impact = std::move(impact),
           .cause = change.owner});
    }
  }
  return findings;
}

}  // namespace

extern const Rule rule{.id = "behavior/vital-setting-changed",
                       .severity = Severity::warning,
                       .summary =
                           "A new chart changes a setting that says who a program is, where its "
                           "data is, what it watches or how it is reached.",
                       .fix =
                           "If you did not ask for it, set the old value in the values. Else "
                           "migrate what depends on it first.",
                       .many = "{} objects change settings that others depend on",
                       .check = check};

}  // namespace risk::rules::behavior::vital_setting_changed
