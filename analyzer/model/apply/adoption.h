#pragma once

#include "analyzer/model/upgrade.h"

namespace risk {

/// Client-side, Helm patches a custom resource by what differs between two manifests. It has only
/// one for a resource that it adopts, so it sends nothing. These are the fields that then stay
/// other than the manifest has them.
Strings fields_unapplied_by_adoption(const Upgrade& upgrade, const Write& write);

}  // namespace risk
