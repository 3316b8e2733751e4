#pragma once

#include <string>
#include <vector>

#include "analyzer/report/entries.h"
#include "analyzer/report/report.h"

// The wording that the formats for people share. Nothing here is escaped for any of them.
namespace risk::report {

/// What follows the verdict: "2 errors, 1 warning", "no risk found" or "no changes".
std::string verdict_summary(const Report& report, const std::vector<Entry>& entries);

/// The new label without the chart that the old one has named: "charts/shop (shop 1.2.0) in main"
/// is followed by "HEAD", or by "(shop 1.3.0) in HEAD".
std::string short_new_label(const Release& release);

/// "Deployment web", "Job migrate (hook)" or "Service web → shop".
std::string change_title(const Change& change, const Release& release);

/// "old.yaml:24 (shop/templates/rbac.yaml)".
std::string to_text(const Location& location);
/// "ghcr.io/shop/web 1.2 → 1.3".
std::string to_text(const ImageChange& image);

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

}  // namespace risk::report
