#pragma once

#include "analyzer/kube/extensions.h"
#include "analyzer/model/inputs.h"
#include "analyzer/pipeline/snapshot/snapshot_index.h"

namespace risk {

/// The objects of a large snapshot that can bear on a release's report, and whose Secrets it could
/// repeat. Namespaces that it refers to, or that refer to it, are taken whole. A rule that looks
/// for objects anywhere in the cluster needs them chosen here; tests/cli/test_large_snapshot.py
/// holds each rule case to that.
SnapshotIndex::Numbers touched_objects(const SnapshotIndex& index, const Inputs& inputs,
                                       std::span<const Node> values, const Extensions& extensions);

}  // namespace risk
