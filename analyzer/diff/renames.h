#pragma once

#include <vector>

#include "analyzer/kube/object.h"

namespace risk {

struct Rename {
  const Object* before;
  const Object* after;
};

/// Pairs objects that leave the release with those that take their place: under another name, in
/// another namespace or API group, or as another kind of workload.
std::vector<Rename> pair_renames(const std::vector<const Object*>& removed,
                                 const std::vector<const Object*>& added);

}  // namespace risk
