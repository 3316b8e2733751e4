#pragma once

#include <functional>
#include <memory>
#include <set>

#include "analyzer/model/inputs.h"
#include "analyzer/pipeline/values/rendering.h"
#include "analyzer/source/helm/chart.h"

namespace risk {

/// What had to be assumed before a chart would render without a cluster.
struct Assumptions {
  bool is_install = false;     ///< It was not told of the upgrade.
  std::set<std::string> apis;  ///< It was told that these are served.

  bool operator==(const Assumptions&) const = default;
};

struct RenderContext {
  const Target& target;
  const Snapshot& live;
  bool is_old_side = false;
  std::int64_t revision = 1;  ///< The first is an install, and each later one an upgrade.
  Assumptions assumed;        ///< From the start, because the other side needed them.
  Node values;                ///< In place of the user's, unless it is missing.
};

/// What a live upgrade does with the values that the release has stored.
enum class Reuse {
  if_none_given,
  reset,
  reset_by_habit,  ///< A tool always asks for it, so nobody has chosen to drop a value.
  reuse,
  reset_then_reuse,
};

struct RenderedPart {
  std::string label;  ///< For people: a file, or a chart and its version.
  Manifest manifest;

  // The rest is for a chart, and empty for plain manifests.
  Source text;  ///< The render, under the name that the manifest's origins have.
  std::shared_ptr<const Rendering> rendering;
  bool sees_cluster = false;  ///< `lookup` found what it will find, so nothing differs by chance.
  bool knows_crds = true;
  Reuse reuse = Reuse::reset;
  Assumptions assumed;
  std::vector<Refusal> refusals;
  Strings unchecked;
};

/// A chart with its values, or some manifests. A side of an upgrade is made of such parts.
struct Part {
  /// May be called again, and from any thread. Throws a ChartFault if a chart does not render.
  std::function<RenderedPart(const RenderContext&)> render;
  std::string chart;  ///< Where the chart is; empty for manifests.
  Node values;        ///< The user's.
  Node flag_values;   ///< Those of them that `--set` and its kin give.
  /// For objects that name no namespace, if that is not the target's.
  std::string ns;
};

}  // namespace risk
