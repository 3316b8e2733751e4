#pragma once

#include <array>

#include "analyzer/base/unicode.h"
#include "analyzer/pipeline/notes/sections.h"
#include "analyzer/pipeline/notes/warnings.h"
#include "analyzer/source/helm/capabilities.h"
#include "analyzer/source/helm/chart_fault.h"
#include "tests/fuzz/require.h"

namespace risk::fuzz {

/// The input is each text that a chart brings: a document, notes, a version, a template, a failure.
inline void notes(const std::string& input) {
  const std::string repaired = repair_utf8(input);
  for (const char* file : {"README.md", "UPGRADING.md", "CHANGELOG.md"}) {
    for (const VersionSection& section : version_sections(file, input, "shop")) {
      const std::optional<VersionNumbers> named = version_numbers(section.version);
      require(named && *named <= section.boundary);
      require(!section.text.empty() && is_valid_utf8(section.text));
      for (const std::string_view line : split(section.text, '\n'))
        require(contains(repaired, line));
    }
  }
  for (const std::string& warning : warnings_in(input))
    require(!warning.empty() && !contains(warning, "\n"));
  version_numbers(input);
  for (const std::string& api : Capabilities().denied_to(std::array<std::string_view, 1>{input}))
    require(contains(input, api));
  const ChartFault fault({}, {.status = 1, .errors = input});
  require(contains(fault.reason, fault.template_path));
}

}  // namespace risk::fuzz
