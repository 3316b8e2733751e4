#include <algorithm>
#include <map>

#include "analyzer/check/rule.h"
#include "analyzer/knowledge/names.h"
#include "analyzer/model/links/references.h"
#include "analyzer/model/pods/data_fate.h"

namespace risk::rules::data::secret_value_changed {
namespace {

/// Whether a program is likely to write the value, or something made from it, to its volume.
bool is_stored_credential(std::string_view key) { return reads_as("storedCredential", key); }

/// Whether data is encrypted with the value, wherever that data is, or peers admit each other by
/// it.
bool is_shared_key(std::string_view key) { return reads_as("sharedKey", key); }

/// A change to a file of settings is an ordinary change, and the list of changes has it.
bool is_settings_file(std::string_view key) { return reads_as("settingsFile", key); }

Strings changed_keys(const Change& change) {
  Strings keys;
  for (const Entry& entry : change.before.effective["data"].entries()) {
    if (is_settings_file(entry.key)) continue;
    const Node& now = change.after.effective["data"][entry.key];
    if (now.exists() && now != entry.value && !entry.value.reveal().empty())
      keys.push_back(entry.key);
  }
  return keys;
}

bool keeps_its_data(const Upgrade& upgrade, const Id& id) {
  const Workload* before = upgrade.before().workload(upgrade.sides().former_id(id));
  const Workload* after = upgrade.after().workload(id);
  return before != nullptr && after != nullptr &&
         std::ranges::any_of(claim_mounts(*before),
                             [&](const Mount& mount) { return still_mounts(*after, mount); });
}

/// The workloads that read one of the changed credentials and keep their volume.
std::vector<Id> stateful_readers(const Upgrade& upgrade, const Id& secret, const Strings& keys) {
  std::vector<Id> readers;
  for (const Reference* reference : upgrade.after().derived<References>().to(secret)) {
    const bool reads = std::ranges::any_of(keys, [&](const std::string& key) {
      return is_stored_credential(key) && (reference->key.empty() || reference->key == key);
    });
    const Id& reader = reference->from->id;
    if (reads && (readers.empty() || readers.back() != reader) && keeps_its_data(upgrade, reader))
      readers.push_back(reader);
  }
  return readers;
}

Finding changed_for_certain(const Upgrade& upgrade, const Object& secret, const Strings& keys) {
  const std::vector<Id> readers = stateful_readers(upgrade, secret.id, keys);
  Finding finding{.subject = secret.id,
                  .at = secret.effective["data"][keys.front()],
                  .message = tell("{} changes {}", secret.id, listed_names(keys)),
                  .related = readers,
                  .cause = secret.id};
  if (!readers.empty()) {
    finding.impact =
        tell("{} may keep the old value on its volume, which locks out those who use the new one",
             listed(readers));
  } else if (std::ranges::any_of(keys, is_shared_key)) {
    finding.impact =
        "What was encrypted with the old value cannot be read, and peers that hold it are shut out";
  } else {
    finding.severity = Severity::note;
    finding.impact = "Whoever holds the old value needs the new one";
  }
  return finding;
}

/// Such values are no change in the manifests, since a render's own draw means nothing.
void add_regenerated(const Upgrade& upgrade, Findings& findings) {
  for (auto [id, keys] : upgrade.inputs().charts.regenerated) {
    const Object* before = upgrade.before().find(id);
    const Object* after = upgrade.after().find(id);
    if (before == nullptr || after == nullptr) continue;
    std::erase_if(keys, [before](const std::string& key) {
      return !before->effective["data"][key].exists() || is_settings_file(key) ||
             !(is_stored_credential(key) || is_shared_key(key));
    });
    if (keys.empty()) continue;
    Finding finding = changed_for_certain(upgrade, *after, keys);
    finding.message += ": the chart generates the value on each upgrade, with no lookup to keep it";
    finding.fix = "Pass the current value in the values, or keep it in a Secret of your own.";
    findings.push_back(std::move(finding));
  }
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (!upgrade.inputs().charts.regenerated.empty() && upgrade.sides().differ())
    add_regenerated(upgrade, findings);
  for (const Change& change : upgrade.changes("", "Secret")) {
    const Strings keys = changed_keys(change);
    if (keys.empty()) continue;
    Finding finding = changed_for_certain(upgrade, change.after, keys);
    // Under a new name there is no Secret in which the chart could look the old value up.
    if (!upgrade.setting().target.faithful_secrets && !change.renamed()) {
      finding.severity = Severity::note;
      finding.proven = false;
      finding.impact = "If the chart generates the value, a real upgrade may keep the old one";
      finding.fix = "Run helm-risk upgrade against the cluster to see whether it really changes.";
    }
    findings.push_back(std::move(finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "data/secret-value-changed",
    .severity = Severity::warning,
    .concern = Concern::data_loss,
    .summary =
        "A password or key changes or is generated anew, while data or peers may depend on the old "
        "one.",
    .fix = "Pass the current value in the values, or change it in the application first.",
    .many = "{} Secrets change values",
    .check = check};

}  // namespace risk::rules::data::secret_value_changed
