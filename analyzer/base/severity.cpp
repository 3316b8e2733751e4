#include "analyzer/base/severity.h"

#include "analyzer/base/names.h"

namespace risk {

constexpr Names<Severity, 3> names{{"note", "warning", "error"}};

std::string to_text(Severity severity) { return names.of(severity); }

std::optional<Severity> parse_severity(std::string_view text) { return names.parse(text); }

}  // namespace risk
