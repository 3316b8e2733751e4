#pragma once

#include <string>

#include "analyzer/kube/schema/crd/definition.h"
#include "analyzer/kube/schema/crd/fault.h"

namespace risk::crd_schema {

/// Why the API server refuses the CEL rules in one version of a CRD, whose schema is structural and
/// is at `path`. `accepted` is the CRD that the server holds; its root may be missing.
Faults rule_faults(const CrdVersion& defined, const Crd& accepted, const KubeVersion& version,
                   const std::string& path);

}  // namespace risk::crd_schema
