#pragma once

#include <string>
#include <string_view>

#include "analyzer/report/report.h"
#include "renderers/formats.h"

namespace risk::forge {

/// The hidden line that our comment starts with. Each key has a comment of its own.
std::string marker_for(std::string_view key);

/// The marker, a hidden record of the errors and warnings seen so far, and the report. From the
/// record in the `previous` body it tells which of them are resolved.
std::string comment_body(const report::Report& report, renderers::Options options,
                         const std::string& marker, std::string_view previous);

}  // namespace risk::forge
