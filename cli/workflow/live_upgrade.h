#pragma once

#include "analyzer/config/config.h"
#include "analyzer/report/report.h"
#include "analyzer/yaml/json.h"
#include "cli/command.h"

namespace risk::cli {

/// Analyses the `helm upgrade` with these arguments against the live release and its cluster.
/// Throws an Error whose message is already redacted.
report::Release assess_upgrade(const Arguments& arguments, const Config& config, Secrets secrets);

}  // namespace risk::cli
