#pragma once

#include <string>
#include <vector>

#include "analyzer/engine/target.h"
#include "analyzer/source/helm/chart_contents.h"
#include "analyzer/source/helm/helm.h"

// Releases are read through Helm, which knows where its storage driver keeps them.
namespace risk {

struct HistoryEntry {
  std::int64_t number = 0;
  std::string status;

  bool is_pending() const { return status.starts_with("pending"); }
};

/// The oldest first; empty if there is no such release. Throws an Error if Helm cannot tell.
std::vector<HistoryEntry> release_history(const Helm& helm, const Target& target);

/// The revision that `helm upgrade` starts from: the last deployed one, else the last of all if it
/// failed or was superseded. Null if there is none.
const HistoryEntry* upgrade_base(const std::vector<HistoryEntry>& history);

struct ListedRelease {
  std::string ns;
  std::string name;
  HistoryEntry last;
};

/// Those that are not uninstalled, by namespace and name. An empty `ns` asks for all.
std::vector<ListedRelease> list_releases(const Helm& helm, const std::string& ns);

struct StoredRelease {
  Source manifest;      ///< With the hooks and the chart's own `crds/`.
  Node values;          ///< The user's.
  ChartContents chart;  ///< Helm stores no subcharts.
  ApplyMethod method = ApplyMethod::client;
  std::string label;  ///< "revision 3 (shop 1.2.0)".
  std::string notes;  ///< What its NOTES.txt printed.
};

StoredRelease read_release(const Helm& helm, const Target& target, std::int64_t revision);

/// 3 or 4.
int helm_major_version(const Helm& helm);

/// The namespace that Helm uses: that of its flag or variable, else of the kubeconfig's context.
std::string helm_namespace(const Helm& helm);

}  // namespace risk
