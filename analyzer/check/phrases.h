#pragma once

#include <span>
#include <vector>

#include "analyzer/check/text.h"
#include "analyzer/model/changed_settings.h"
#include "analyzer/model/links/traffic.h"
#include "analyzer/model/pods/container_change.h"
#include "analyzer/model/pods/pod_resources.h"
#include "analyzer/model/pods/started_containers.h"
#include "analyzer/model/workload.h"

namespace risk {

inline Text as_text(const Port& port) { return as_name(port); }

/// "claim a" or "claims a and b".
Text name_claims(std::span<const Id> claims);
/// The workload, with the container's name if it has several: "Deployment a/b (container c)".
Text label_of(const ContainerChange& change);
Text label_of(const SettingsChange& change);
Text label_of(const StartedContainer& started);
/// "--port", "PORT" or "server.port in app.yaml".
Text as_text(const ChangedSetting& setting);
/// The ids with a regular verb that agrees with them: "Deployment a/b loses".
Text ids_and_verb(const std::vector<Id>& ids, Wording verb);

/// What becomes of the files on a claim once it is deleted, as a clause for an impact.
Text fate_of_files(const World& before, const Id& claim);
/// What follows if the pods cannot start, for an impact.
Text if_refused(const NewPods& pods);

inline std::vector<Id> ids_of(std::span<const Workload* const> workloads) {
  std::vector<Id> ids;
  for (const Workload* workload : workloads) ids.push_back(workload->id());
  return ids;
}

}  // namespace risk
