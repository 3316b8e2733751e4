#pragma once

#include <vector>

#include "analyzer/base/source.h"

namespace risk {

/// The regular files of a gzipped tar archive. Throws an Error if it is none, or if it unpacks to
/// more than Helm accepts.
std::vector<Source> unpack_archive(const Source& archive);

}  // namespace risk
