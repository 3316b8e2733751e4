#include "cli/rule_docs.h"

#include <array>

#include "analyzer/diff/sequence.h"
#include "rules/catalog.h"

namespace risk::cli {
namespace {

struct CommandExample {
  std::string_view rule;
  std::string_view lines;
};

/// No pair of manifests can show these: they need a chart, an engine or a live release.
constexpr auto command_examples = std::to_array<CommandExample>({
    {"apply/last-applied-too-long",
     " # Under Argo CD, without ServerSideApply=true:\n"
     "+kind: CustomResourceDefinition  # larger than 256 KiB"},
    {"availability/workload-recreated",
     " # On a Deployment under Argo CD:\n"
     "+argocd.argoproj.io/sync-options: Force=true,Replace=true"},
    {"apply/refused-in-dry-run",
     " # An admission policy allows at most 10 replicas.\n"
     "+helm risk upgrade shop ./chart --set replicas=20 --server-dry-run"},
    {"apply/release-pending",
     " # An interrupted upgrade has left the release as pending-upgrade.\n"
     "+helm risk upgrade shop ./chart"},
    {"apply/leftover-in-the-way",
     " # Revision 2 dropped a ConfigMap, and failed before Helm deleted it.\n"
     "+helm risk rollback shop 1"},
    {"availability/leftover-stays",
     " # Revision 2 added a Deployment. The rollback to 1 failed before Helm deleted it.\n"
     "+helm risk rollback shop 1"},
    {"behavior/automatic-rollback-fails",
     " # The upgrade grows a claim, which cannot shrink again.\n"
     "+helm risk upgrade shop ./chart --set persistence.size=20Gi --atomic"},
    {"apply/values-refused",
     " # A template of the chart, while your values still set logLevel:\n"
     "+{{ if .Values.logLevel }}{{ fail \"logLevel is now logging.level\" }}{{ end }}"},
    {"apply/prerequisite-deleted",
     " # A HelmRelease still has dependsOn: [{name: cache}]. In the kustomization:\n"
     " resources:\n"
     "-  - cache.yaml\n"
     "   - shop.yaml"},
    {"apply/project-forbids",
     " # The Application's AppProject has no clusterResourceWhitelist. In its manifests:\n"
     "+kind: ClusterRole"},
    {"data/uninstalled-on-failure",
     " # A HelmRelease, whose chart has a claim and makes a selector of tier:\n"
     " upgrade: {remediation: {strategy: uninstall, retries: 1}}\n"
     "-values: {tier: a}\n"
     "+values: {tier: b}"},
    {"behavior/chart-deprecated",
     " # Chart.yaml:\n"
     "+deprecated: true"},
    {"behavior/chart-warns",
     " # The chart's NOTES.txt, while your values set legacyCache:\n"
     "+{{ if .Values.legacyCache }}WARNING: legacyCache is deprecated.{{ end }}"},
    {"health/claim-too-small",
     " # The StatefulSet was created anew with a larger template, and kept its claims.\n"
     "+helm risk verify shop"},
    {"health/image-differs",
     "-kubectl set image deployment/web main=web:hotfix\n"
     "+helm risk verify shop"},
    {"health/no-endpoints",
     " # A Service selects app: web, and the pods now have app: shop.\n"
     "+helm risk verify shop"},
    {"health/not-deployed",
     " # The last upgrade has failed.\n"
     "+helm risk verify shop"},
    {"health/not-ready",
     " # The new pods are in ImagePullBackOff.\n"
     "+helm risk verify shop --wait 5m"},
    {"health/object-missing",
     "-kubectl delete configmap settings\n"
     "+helm risk verify shop"},
    {"health/old-pods-stay",
     " # A Deployment was deleted with --cascade=orphan, and came back with another selector.\n"
     "+helm risk verify shop"},
    {"values/image-pinned-behind",
     " # Chart.yaml, while your values set image.tag to 1.4.0:\n"
     "-appVersion: 1.4.0\n"
     "+appVersion: 2.0.0"},
    {"values/unused-key",
     " # The chart reads replicaCount.\n"
     "+helm risk upgrade shop ./chart --set replicaCuont=3"},
    {"values/ignored-key",
     " # The chart's template, while your values still set logLevel:\n"
     "-level: {{ .Values.logLevel }}\n"
     "+level: {{ .Values.logging.level }}"},
    {"values/partly-ignored",
     " # One of two templates that read it, while your values set only resources:\n"
     "-resources: {{ toJson .Values.resources }}\n"
     "+resources: {{ toJson .Values.worker.resources }}"},
    {"values/stale-copy",
     " # The chart's values.yaml, while your values set args: [--port=80, --verbose]\n"
     "-args: [--port=80]\n"
     "+args: [--port=80, --health-port=81]"},
    {"values/new-default-hidden",
     " # The chart's values.yaml, under helm risk upgrade shop ./chart --reuse-values:\n"
     "-timeout: 30\n"
     "+timeout: 60"},
    {"values/stored-value-dropped",
     "-helm install shop ./chart --set persistence.enabled=true\n"
     "+helm risk upgrade shop ./chart --set replicas=3"},
});

/// Without the comments, which instruct the test.
ShownText manifest_lines(std::string_view text) {
  ShownText shown{split_lines(text)};
  std::erase_if(shown.lines, [](std::string_view line) { return line.starts_with('#'); });
  shown.shown.assign(shown.lines.begin(), shown.lines.end());
  return shown;
}

std::string example_of(const Rule& rule, std::string_view indent) {
  constexpr std::size_t most_lines = 24;
  std::string text;
  for (const CommandExample& example : command_examples) {
    if (example.rule != rule.id) continue;
    for (const std::string_view line : split_lines(example.lines)) {
      text += say("{}{}\n", indent, line);
    }
  }
  for (const rules::Example& example : rules::examples()) {
    if (example.rule != rule.id) continue;
    constexpr std::string_view flags_mark = "# flags: ";
    for (const std::string_view line : split_lines(example.after)) {
      if (line.starts_with(flags_mark))
        text += say("{} # With {}:\n", indent, line.substr(flags_mark.size()));
    }
    const ShownText after = manifest_lines(example.after);
    Strings lines = unified_diff(manifest_lines(example.before), after);
    // The harm of an unchanged manifest lies in the cluster, so show the manifest itself.
    if (lines.empty()) lines = unified_diff({}, after);
    for (std::size_t i = 1; i < std::min(lines.size(), most_lines); ++i) {
      text += say("{}{}\n", indent, lines[i].starts_with("@@") ? " ..." : lines[i]);
    }
    if (lines.size() > most_lines) text += say("{} ...\n", indent);
  }
  return text;
}

}  // namespace

std::string explanation(const Rule& rule) {
  return say("{} ({})\n\n{}\n\nExample:\n{}\nFix: {}\n", rule.id, rule.severity, rule.summary,
             example_of(rule, "  "), rule.fix);
}

std::string rules_page() {
  std::string index;
  std::string entries;
  for (const Rule* rule : rules::all()) {
    index += say("| [`{}`](#{}) | {} | {} |\n", rule->id, replace_all(rule->id, "/", ""),
                 rule->severity, replace_all(rule->summary, "|", "\\|"));
    entries += say("\n## {}\n\n{}\n\n```diff\n{}```\n\n**Fix:** {}\n", rule->id, rule->summary,
                   example_of(*rule, ""), rule->fix);
  }
  return say(R"(# Rules

<!-- Generated: build/helm-risk rules --format markdown > docs/rules.md -->

| Severity | Meaning |
|---|---|
| error | The inputs show that the upgrade is rejected, destroys data or breaks something that works now. |
| warning | Harm is likely, but depends on something that the inputs do not show. |
| note | Worth knowing. A routine upgrade has notes at most. |

The table gives each rule's usual severity; a finding's own follows from what the inputs prove.
An `apply/` error means that Helm or the API server will refuse the upgrade.
Each example with manifests is a test case in `testdata/rules/`, where some also have a snapshot.

| Rule | Severity | Finds |
|---|---|---|
{}{})",
             index, entries);
}

}  // namespace risk::cli
