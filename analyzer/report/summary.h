#pragma once

#include <string>
#include <vector>

#include "analyzer/report/entries.h"
#include "analyzer/report/report.h"

// The wording that the formats for people share. Nothing here is escaped for any of them.
namespace risk::report {

/// What follows the verdict: "2 errors, 1 warning", "no risk found" or "no changes".
std::string verdict_summary(const Report& report, const std::vector<Entry>& entries);

/// "Deployment web": with the namespace only if it is not the release's.
std::string short_name(const ObjectName& object, const Release& release);
/// "Deployment web", "Job migrate (hook)" or "Service web → shop".
std::string change_title(const Change& change, const Release& release);

/// "old.yaml:24 (shop/templates/rbac.yaml)".
std::string to_text(const Location& location);
/// "ghcr.io/shop/web 1.2 → 1.3".
std::string to_text(const ImageChange& image);

/// The entry under `ignore:` in the config that accepts this finding.
std::string how_to_accept(const Finding& finding);

/// Workloads whose pods restart for the same reasons.
struct Restart {
  Strings workloads;
  std::string reasons;
};
std::vector<Restart> restarts_of(const Release& release);

/// Whether a change is more than noise.
bool is_notable(const Change& change);
std::size_t noise_count(const Release& release);
/// "3 changed, 1 added", counting notable changes; empty if there are none.
std::string count_changes(const Release& release);

/// A path without the way to the pod spec, which every field of a workload shares.
std::string short_path(std::string_view path);
/// "1 → 3", one value if the field is added or removed, or "(redacted)". Empty if it has `lines`.
/// Each value is cut to `width` columns, around the place where the two differ.
std::string field_values(const Field& field, std::size_t width = 100);

}  // namespace risk::report
