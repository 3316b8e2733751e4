#pragma once

#include "analyzer/base/source.h"
#include "analyzer/config/config.h"

namespace risk {

/// Throws an Error with file and line for anything unknown, also a glob that matches no rule.
/// docs/config.schema.json describes the same format.
Config read_config(const Source& source, const Strings& rule_ids);

}  // namespace risk
