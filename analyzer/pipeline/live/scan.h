#pragma once

#include "analyzer/pipeline/live/proposals.h"
#include "analyzer/pipeline/pipeline.h"

namespace risk {

/// Judges the deployed revision of each release in the namespace, or in all, for the command's
/// version of Kubernetes, else the cluster's. A release that cannot be read has an `error`.
report::Report scan_releases(const LiveCommand& command, bool everywhere, const Pipeline& pipeline);

}  // namespace risk
