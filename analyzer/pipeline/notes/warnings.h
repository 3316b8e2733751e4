#pragma once

#include "analyzer/pipeline/values/rendering.h"

namespace risk {

/// Each starts on a line that warns, and runs to the end of its paragraph. A bare title, such as
/// "WARNING", takes the next paragraph along.
Strings warnings_in(std::string_view notes);

/// The warnings that the new chart's NOTES.txt prints and the old one's does not. It costs renders
/// only if a template with a warning changes, or a value that it names.
Strings new_warnings(const Rendering& before, const Rendering& after);

}  // namespace risk
