#pragma once

#include <set>
#include <vector>

#include "analyzer/source/releases/release_spec.h"
#include "analyzer/source/releases/revision.h"

namespace risk::repo {

/// Whether the file is among a chart's templates, CRDs or subcharts.
bool is_chart_content(const FileTree& tree, const std::string& path);

/// The charts that no other release renders: each with its default values, and with each values
/// file that belongs to it by convention.
std::vector<ReleaseSpec> chart_releases(const Revision& revision,
                                        const std::set<std::string>& rendered);

}  // namespace risk::repo
