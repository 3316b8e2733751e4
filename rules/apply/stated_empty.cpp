#include "analyzer/check/rule.h"

namespace risk::rules::apply::stated_empty {
namespace {

bool states_no_volume(const Object* claim) {
  if (claim == nullptr) return false;
  const Node& name = claim->declared["spec"]["volumeName"];
  return !name.is_missing() && name.text().empty();
}

/// With a snapshot the merge shows this. Without one, a claim that is in use has some volume.
std::optional<Finding> check_claim(const Write& write, const Upgrade& upgrade) {
  const Object& current = *write.current;
  if (current.live.exists() || current.effective["spec"]["volumeName"].size() > 0)
    return std::nullopt;
  const bool is_stated = states_no_volume(&write.object);
  const bool is_dropped =
      states_no_volume(write.previous) && !write.object.declared["spec"]["volumeName"].exists();
  if (!is_stated && (!is_dropped || upgrade.method_for(current.id) != ApplyMethod::client))
    return std::nullopt;
  return Finding{.subject = write.object.id,
                 .path = "spec.volumeName",
                 .message = tell("{} {} would unbind it", write.object.id,
                                 is_stated ? "states an empty volumeName, which"
                                           : tell("drops its empty volumeName, so {}'s patch",
                                                  upgrade.engine())),
                 .fix = "Set volumeName to the volume that the claim is bound to."};
}

/// The server stores no empty map, and takes one that is sent for a change.
std::optional<Finding> check_map(const Write& write, std::string_view key) {
  const Node& stated = write.object.declared[key];
  if (!stated.is_map() || stated.size() > 0 || write.current->effective[key].size() > 0 ||
      write.object.effective[key].size() > 0)
    return std::nullopt;
  return Finding{.subject = write.object.id,
                 .path = std::string(key),
                 .message = tell("{} states empty {}, which the API server takes for a change",
                                 write.object.id, as_name(key))};
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  if (!upgrade.sides().differ()) return findings;
  for (const Write& write : upgrade.writes()) {
    if (write.current == nullptr) continue;
    const Id& id = write.object.id;
    std::optional<Finding> finding;
    if (id.is("", "PersistentVolumeClaim")) finding = check_claim(write, upgrade);
    if (id.is(groups::storage, "StorageClass")) finding = check_map(write, "parameters");
    if (write.current->effective["immutable"].boolean_or(false)) {
      if (id.is("", "ConfigMap")) finding = check_map(write, "binaryData");
      if (id.is("", "Secret")) finding = check_map(write, "data");
    }
    if (!finding) continue;
    finding->impact = "The API server refuses the update, and the upgrade fails";
    findings.push_back(std::move(*finding));
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/stated-empty",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::apply_method,
    .summary = "An immutable field is stated as empty, which installs but fails at every upgrade.",
    .fix = "Leave the field out when it has no value.",
    .check = check};

}  // namespace risk::rules::apply::stated_empty
