#include "analyzer/check/phrases.h"

#include "analyzer/model/pods/data_fate.h"
#include "analyzer/model/pods/storage.h"

namespace risk {

Text name_claims(std::span<const Id> claims) {
  Strings names;
  for (const Id& claim : claims) names.push_back(claim.name);
  return (claims.size() == 1 ? Text("claim ") : "claims ") + listed_names(names);
}

Text label_of(const ContainerChange& change) {
  if (change.workload.after.spec()["containers"].size() == 1 && change.keeps_running())
    return as_text(change.id());
  return tell("{} (container {})", change.id(), as_name(change.name()));
}

Text label_of(const SettingsChange& change) {
  return change.has_siblings ? tell("{} (container {})", change.owner, as_name(change.container))
                             : as_text(change.owner);
}

Text label_of(const StartedContainer& started) {
  return started.workload.containers().size() > 1
             ? tell("{} (container {})", started.id(), as_name(started.name()))
             : as_text(started.id());
}

Text as_text(const ChangedSetting& setting) {
  if (setting.form == ChangedSetting::Form::flag) return as_value(setting.name);
  if (setting.form != ChangedSetting::Form::in_file) return as_name(setting.name);
  return tell("{} in {}", setting.at.is_secret() ? Text("a setting") : as_value(setting.name),
              as_name(setting.file));
}

Text ids_and_verb(const std::vector<Id>& ids, Wording verb) {
  return tell("{} {}{}", listed(ids), verb, ids.size() == 1 ? Text("s") : "");
}

Text fate_of_files(const World& before, const Id& claim) {
  const Object* object = before.find(claim);
  if (const Object* volume = object ? bound_volume(before, *object) : nullptr) {
    const std::string_view policy =
        volume->effective["spec"]["persistentVolumeReclaimPolicy"].text_or("Retain");
    if (policy == "Retain") {
      return tell("The data is left behind on {}, whose reclaim policy is Retain", volume->id);
    }
    return tell("The data is deleted with {}, whose reclaim policy is {}", volume->id,
                as_name(policy));
  }
  if (const Object* storage = object ? storage_class_of(before, object->effective) : nullptr) {
    if (storage->effective["reclaimPolicy"].text() == "Retain") {
      return tell("The data is left behind on a released volume, as {} retains them", storage->id);
    }
    return tell("The data is deleted, as {} does not retain volumes", storage->id);
  }
  return "The data is deleted, unless the volume's reclaim policy is Retain";
}

Text if_refused(const NewPods& pods) {
  const Workload& after = pods.after;
  if (after.object.lifecycle == Lifecycle::hook) return "The hook never runs, so the upgrade fails";
  if (pods.before == nullptr || pods.before->id() != after.id() || !after.keeps_running()) {
    return tell("{} is accepted, but its pods do not start", after.id());
  }
  const Node& strategy = after.object.effective["spec"]["strategy"];
  if (after.id().kind == "Deployment" && strategy["type"].text() != "Recreate") {
    return "The Deployment is accepted and never finishes its rollout";
  }
  return "Old pods are stopped, and no new ones take their place";
}

}  // namespace risk
