#pragma once

#include "analyzer/yaml/splitter.h"

namespace risk {

/// Throws an Error if a list of a JSON document, or an outer one of a YAML document, has more items
/// than the limit. It only scans the text, since building such a tree takes seconds and gigabytes.
void refuse_long_lists(const Chunk& chunk, const std::string& file);

}  // namespace risk
