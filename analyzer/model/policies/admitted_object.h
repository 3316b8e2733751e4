#pragma once

#include <optional>

#include "analyzer/cel/value.h"
#include "analyzer/kube/expressions/values.h"
#include "analyzer/model/upgrade.h"

// Objects as validating admission sees them. What only the cluster decides holds a stand-in.
namespace risk {

/// With the marks that the engine adds to what it sends.
Node with_engine_marks(const Object& object, const Target& target);

/// The Pod that a workload's controller asks for, once the built-in admission plugins are done.
Object pod_of(const Workload& workload, const World& world);

/// The ReplicaSet that a Deployment's controller asks for, or a CronJob's Job.
std::optional<Object> pod_owner_of(const Workload& workload, const KubeVersion& version);

/// `crd` is that of a custom resource; without one, any field may have a default.
cel::Value admitted_value(const Node& tree, const Object* crd, const Sight& sight);

/// A value that expressions cannot read.
Node undisclosed();

}  // namespace risk
