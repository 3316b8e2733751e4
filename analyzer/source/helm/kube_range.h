#pragma once

#include <optional>

#include "analyzer/kube/api/version.h"
#include "analyzer/source/helm/helm.h"

namespace risk {

/// Helm's words if a chart's `kubeVersion` excludes this version. An empty range excludes none.
std::optional<std::string> why_out_of_range(const Helm& helm, const std::string& range,
                                            const KubeVersion& version);

}  // namespace risk
