#include "analyzer/config/changes.h"

#include <algorithm>

namespace risk {
namespace {

/// What a config does to let findings pass, each as a phrase.
Strings leniencies(const Config& config) {
  Strings phrases;
  for (const AcceptedRisk& risk : config.accepted) {
    phrases.push_back(say("accepts {}{}: \"{}\"", to_text(risk),
                          risk.until.empty() ? "" : " until " + risk.until, risk.reason));
  }
  for (const SeverityOverride& entry : config.overrides) {
    if (entry.severity == Severity::error) continue;
    phrases.push_back(entry.severity ? say("makes {} a {}", entry.rules, *entry.severity)
                                     : say("turns {} off", entry.rules));
  }
  for (const KindPath& row : config.extensions.noise) {
    phrases.push_back(say("hides {} of {} as noise", row.path, row.kind));
  }
  for (const KindPath& row : config.extensions.unmask) {
    phrases.push_back(say("unmasks {} of {}", row.path, row.kind));
  }
  if (config.fail_on == FailOn::never) phrases.emplace_back("sets failOn to never");
  if (!config.discovery) return phrases;
  for (const std::string& glob : config.discovery->exclude) {
    phrases.push_back(say("excludes the releases in {}", glob));
  }
  if (!config.discovery->include.empty()) {
    phrases.push_back(say("looks for releases only in {}", join(config.discovery->include, ", ")));
  }
  return phrases;
}

/// What a config does to be strict, each as the phrase for ceasing to do it.
Strings strictness(const Config& config) {
  Strings phrases;
  for (const std::string& pattern : config.extensions.protected_objects) {
    phrases.push_back("no longer protects " + pattern);
  }
  for (const SeverityOverride& entry : config.overrides) {
    if (entry.severity == Severity::error)
      phrases.push_back(say("no longer makes {} an error", entry.rules));
  }
  for (const KindPath& row : config.extensions.sensitive) {
    phrases.push_back(say("no longer masks {} of {}", row.path, row.kind));
  }
  for (const KindPath& row : config.extensions.immutable) {
    phrases.push_back(say("no longer holds {} of {} immutable", row.path, row.kind));
  }
  for (const std::string& path : config.crds)
    phrases.push_back("no longer reads the CRDs in " + path);
  if (config.hides_values) phrases.emplace_back("no longer hides values");
  if (config.releases.empty() || config.discovery)
    phrases.emplace_back("checks only the releases that the config lists");
  return phrases;
}

void add_missing(const Strings& phrases, const Strings& from, Strings& sentences) {
  for (const std::string& phrase : phrases) {
    if (std::count(from.begin(), from.end(), phrase) > 0) continue;
    sentences.push_back(say("This change edits the config: it {}.", phrase));
  }
}

}  // namespace

Strings gate_changes(const Config& before, const Config& after) {
  Strings sentences;
  add_missing(leniencies(after), leniencies(before), sentences);
  add_missing(strictness(before), strictness(after), sentences);
  std::map<std::string, std::uint64_t> edited = after.knowledge_hashes;
  for (const auto& [name, hash] : before.knowledge_hashes) edited[name] ^= hash;
  for (const auto& [name, difference] : edited) {
    if (difference != 0) add_missing({say("changes what is known of {}", name)}, {}, sentences);
  }
  const FailOn was = before.fail_on.value_or(FailOn::error);
  if (was > std::max(after.fail_on.value_or(FailOn::error), FailOn::error))
    add_missing({say("no longer has failOn: {}", was)}, {}, sentences);
  return sentences;
}

}  // namespace risk
