#pragma once

#include "analyzer/assess/findings.h"
#include "analyzer/describe/commands.h"
#include "analyzer/redact/redactor.h"
#include "analyzer/report/report.h"

namespace risk {

/// Wording and names as they are; values and foreign text as the redactor leaves them.
std::string shown(const Text& text, const Redactor& redactor,
                  Operation operation = Operation::upgrade);
/// Rules speak of "the upgrade", whatever the engine does.
std::string in_terms_of(Operation operation, std::string_view wording);

std::string fingerprint_of(const Found& found, const Target& target, const Redactor& redactor);

/// The finding as a report holds it: fingerprinted and redacted, but not yet grouped.
/// Its `group` names its cause, or is empty.
report::Finding describe(const Found& found, const Upgrade& upgrade, const Redactor& redactor,
                         Commands& commands);

}  // namespace risk
