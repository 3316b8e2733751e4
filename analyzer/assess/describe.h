#pragma once

#include "analyzer/assess/findings.h"
#include "analyzer/assess/redactor.h"
#include "analyzer/report/report.h"

namespace risk {

report::ObjectName name_of(const Object& object);
report::Location location_of(const Object& object);

/// The finding as a report holds it: located, fingerprinted and redacted, but not yet grouped.
/// Its `group` names its cause, or is empty.
report::Finding describe(const Found& found, const Upgrade& upgrade, const Redactor& redactor);

}  // namespace risk
