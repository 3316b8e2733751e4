#pragma once

#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/kube/schema/crd/fault.h"

namespace risk {

/// Why the API server refuses a CRD. `accepted` is the one that it holds; its root may be missing.
crd_schema::Faults definition_faults(const Crd& crd, const Crd& accepted,
                                     const KubeVersion& version);

}  // namespace risk
