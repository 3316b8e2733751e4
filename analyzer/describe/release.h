#pragma once

#include <functional>
#include <optional>
#include <string>

#include "analyzer/assess/assess.h"
#include "analyzer/plan/procedure.h"
#include "analyzer/plan/rollback.h"
#include "analyzer/redact/redactor.h"
#include "analyzer/report/report.h"
#include "analyzer/yaml/json.h"

namespace risk {

/// From a place in a manifest, and the values keys behind it, to a place in the user's own files.
using Locate = std::function<report::Location(const report::Location&, const Strings& causes)>;

/// What the report calls a release and its two sides.
struct Heading {
  std::string name;
  std::string ns;
  std::string cluster;
  std::string old_label;
  std::string new_label;
  std::string old_chart;
  std::string new_chart;
};

struct Presentation {
  Heading heading;
  const Redactor& redactor;
  Secrets secrets = Secrets::masked;
  Locate locate;                       ///< If empty, locations stay in the manifests.
  std::optional<std::size_t> context;  ///< As in Pipeline.
  bool differs = false;                ///< As in report::Release.
  Procedure procedure;
};

// These make every report::Release, and all that it holds passes the redactor here.

report::Release describe_release(const Assessment& assessment, const Presentation& presentation);
/// Adds the plan and the forecast of a rollback.
void add_outlook(const Plan& plan, const std::optional<RollbackForecast>& rollback,
                 const Presentation& presentation, report::Release& release);

/// For remarks on a run in which no release changes.
report::Release describe_notices(const Heading& heading, const Strings& notices);

/// For a release, or a whole run, whose analysis has failed.
report::Release describe_failure(const Heading& heading, std::string_view error,
                                 const Strings& notices = {});

/// For a release that changes, but of which only these sentences are known.
report::Release describe_skipped(const Heading& heading, const Strings& unchecked,
                                 const Strings& notices);

}  // namespace risk
