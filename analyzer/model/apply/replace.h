#pragma once

#include "analyzer/kube/immutable/immutable.h"
#include "analyzer/model/upgrade.h"

namespace risk {

/// What the cluster holds once `desired` is sent whole in the place of `live`.
Node replace_whole(const Node& desired, const Node& live);

/// Whether the API server is told to refuse unknown fields in this object of the new manifest.
bool refuses_unknown_fields(const Upgrade& upgrade, const Id& id);

/// Whether an immutable field changes only because the object is replaced: the cluster filled it
/// in, so a patch would have left it alone.
bool is_lost_by_replace(const Upgrade& upgrade, const Write& write, const FrozenChange& change);

}  // namespace risk
