#pragma once

#include "analyzer/yaml/splitter.h"
#include "analyzer/yaml/tree_builder.h"

namespace risk {

/// Reads the first document of a chunk with yaml-cpp, refusing what it lets through and Helm does
/// not.
Document parse_yaml(const Chunk& chunk, FileContext& file);

}  // namespace risk
