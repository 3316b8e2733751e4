#include "analyzer/check/rule.h"

namespace risk::rules::apply::values_refused {
namespace {

Text refused_by(const ChartRefusal& refusal) {
  constexpr std::size_t most_keys = 20;
  if (refusal.is_about_version) return "this version of Kubernetes";
  if (!refusal.is_passed) return "these values";
  return tell("these values ({})", listed_names(refusal.values_keys, most_keys));
}

Findings check(const Upgrade& upgrade) {
  Findings findings;
  const Engine& engine = upgrade.engine();
  for (const ChartRefusal& refusal : upgrade.inputs().chart_refusals) {
    Strings lines;
    for (const std::string_view line : split_lines(refusal.reason)) lines.emplace_back(trim(line));
    const bool proven = refusal.doubt.empty();
    findings.push_back(
        {.subject = release_subject(upgrade.inputs().target),
         .proven = proven,
         .message = tell("{} refuses {}: {}", as_foreign(refusal.chart), refused_by(refusal),
                         as_foreign(join(lines, " "))),
         .impact = proven ? tell("{} stops before it applies anything", engine)
                          : tell("{} stops before it applies anything, unless {}", engine,
                                 as_foreign(refusal.doubt)),
         .fix = refusal.is_about_version
                    ? Text("Choose a version of the chart that supports the cluster's.")
                    : "",
         .values_keys = refusal.values_keys});
    if (upgrade.inputs().target.purpose == Purpose::scan)
      findings.back().impact =
          "Helm then refuses each upgrade with this chart, even of values only";
  }
  return findings;
}

}  // namespace

extern const Rule rule{
    .id = "apply/values-refused",
    .severity = Severity::error,
    .concern = Concern::rejection,
    .evidence = Evidence::run,
    .summary =
        "The new chart refuses the values or the cluster's version, through its schema, `fail`, "
        "`required` or `kubeVersion`.",
    .fix = "Change the values as the chart's message and its upgrade notes ask, then check again.",
    .stops_before_writing = always,
    .is_scanned = true,
    .check = check};

}  // namespace risk::rules::apply::values_refused
