#pragma once

#include "analyzer/kube/manifest.h"
#include "analyzer/pipeline/repository/configs.h"

namespace risk::repo {

/// The CRDs of the config's `crds`, and then of the paths on the command line. What the repository
/// has is read from the revision whose config rules, so that no link in a change leads outside it.
Manifest read_crd_folders(const Repository& repository, const Comparison& trees,
                          const Configs& configs, const Strings& from_flags);

}  // namespace risk::repo
