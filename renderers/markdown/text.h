#pragma once

#include <string>
#include <string_view>

#include "analyzer/base/text.h"

// Forges act on mentions, references, links and emoji after they parse the markup, so backslashes
// do not stop them. Code is the one place that all of them leave alone.
namespace risk::renderers {

/// A code span that nothing in `text` can end.
std::string code_span(std::string_view text);

/// A sentence in which everything but ordinary words and numbers is set as code. It must follow
/// some text of ours on its line.
std::string prose(std::string_view text);

/// A code block that no line can end, with `indent` before each line. Lines stay whole, as
/// commands must.
std::string fenced(std::string_view language, const Strings& lines, std::string_view indent = {});

}  // namespace risk::renderers
