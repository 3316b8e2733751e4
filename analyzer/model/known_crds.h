#pragma once

#include <span>

#include "analyzer/model/inputs.h"

namespace risk {

/// The CRDs in the files that a path leads to; other documents are passed over.
/// Throws an Error if there is none.
Manifest read_crds(const std::string& path, std::span<const Source> files);

/// Takes the cluster to have those of the CRDs whose kinds the release uses, unless the snapshot,
/// another release or the release itself shows better. Of two with one name, the later counts.
void assume_crds(std::span<const Object> crds, Inputs& inputs);

}  // namespace risk
