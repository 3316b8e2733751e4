#pragma once

#include "analyzer/model/sides.h"

namespace risk {

/// Whether the new release fits in the 1 MiB of the Secret in which Helm stores it. The record also
/// holds the chart and the values, which the manifests do not show.
enum class ReleaseSize { fits, doubtful, too_large };

ReleaseSize release_size(const Sides& sides);

}  // namespace risk
