#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/base/severity.h"
#include "analyzer/base/text.h"
#include "analyzer/kube/extensions.h"

namespace risk {

struct SeverityOverride {
  std::string rules;                 ///< A glob.
  std::optional<Severity> severity;  ///< Nothing turns the rules off.
};

/// What the user's config file says.
struct Config {
  std::vector<SeverityOverride> overrides;
  Extensions extensions;
};

}  // namespace risk
