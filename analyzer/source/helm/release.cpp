#include "analyzer/source/helm/release.h"

#include <algorithm>
#include <tuple>

#include "analyzer/base/error.h"
#include "analyzer/source/failure.h"
#include "analyzer/system/files.h"
#include "analyzer/yaml/documents.h"
#include "analyzer/yaml/json.h"

namespace risk {
namespace {

// One `helm get all` in place of five calls, and the only way to the stored chart. Its templates
// have no toJson, so "tree" prints values as YAML's flow style, with a tag so that they are not
// taken for JSON. A NUL ends each part.
constexpr std::string_view release_template =
    R"({{define "tree"}}{{$type := printf "%T" .}})"
    R"({{if eq $type "map[string]interface {}"}})"
    R"({ {{range $key, $value := .}}{{printf "%q" $key}}: {{template "tree" $value}},{{end}} })"
    R"({{else if eq $type "[]interface {}"}}[{{range .}}{{template "tree" .}},{{end}}])"
    R"({{else if eq $type "string"}}{{printf "%q" .}})"
    R"({{else if eq $type "<nil>"}}null{{else}}{{.}}{{end}}{{end}})"
    R"({{with .Release}}{{$chart := .Chart.Metadata.Name}})"
    R"({{$chart}}{{"\x00"}}{{.Chart.Metadata.Version}}{{"\x00"}})"
    R"({{if ne (printf "%T" .) "*release.Release"}}{{.ApplyMethod}}{{end}}{{"\x00"}})"
    R"(!!map {{template "tree" .Config}}{{"\x00"}})"
    R"(!!map {{template "tree" .Chart.Values}}{{"\x00"}})"
    R"({{range .Chart.Files}}{{if eq (printf "%.5s" .Name) "crds/"}})"
    R"({{$end := printf "%.4s" (slice .Name (len (slice .Name 4)))}})"
    R"({{if eq $end "yaml" ".yml" "json"}})"
    R"({{printf "---\n# Source: %s/%s\n%s\n" $chart .Name .Data}}{{end}}{{end}}{{end}})"
    R"({{.Manifest}}{{range .Hooks}}{{printf "\n---\n# Source: %s\n%s\n" .Path .Manifest}}{{end}})"
    R"({{"\x00"}}{{range .Chart.Templates}}{{printf "%s\n" .Data}}{{end}})"
    R"({{"\x00"}}{{.Chart.Metadata.AppVersion}}{{"\x00"}}{{.Info.Notes}}{{"\x00"}})"
    R"(!!seq [{{with or .Chart.Lock .Chart.Metadata}}{{range .Dependencies}})"
    R"({{printf "{name: %q, version: %q}," .Name .Version}}{{end}}{{end}}])"
    R"({{"\x00"}}{{.Chart.Metadata.KubeVersion}}{{end}})";

enum Part {
  name,
  version,
  method,
  values,
  defaults,
  manifest,
  templates,
  app_version,
  notes,
  dependencies,
  kube_versions,
  part_count
};

std::string output_of(const Helm& helm, const Strings& arguments) {
  Outcome outcome = helm.run(arguments);
  if (!outcome.succeeded()) throw Error(say("helm {}: {}", arguments[0], failure_of(outcome)));
  return std::move(outcome.output);
}

}  // namespace

std::vector<HistoryEntry> release_history(const Helm& helm, const Target& target) {
  const Outcome outcome =
      helm.run({"history", "--output=json", "--namespace=" + target.ns, "--", target.release});
  if (!outcome.succeeded()) {
    if (contains(outcome.errors, "release: not found")) return {};
    throw Error(say("cannot read release {} in namespace {}: {}", target.release, target.ns,
                    failure_of(outcome)));
  }
  std::vector<HistoryEntry> history;
  const Node listed = parse_json(outcome.output, "helm history");
  for (const Node& entry : listed.items()) {
    history.push_back({entry["revision"].integer_or(0), std::string(entry["status"].text())});
  }
  return history;
}

const HistoryEntry* upgrade_base(const std::vector<HistoryEntry>& history) {
  const auto deployed = std::find_if(history.rbegin(), history.rend(), [](const HistoryEntry& one) {
    return one.status == "deployed";
  });
  if (deployed != history.rend()) return &*deployed;
  if (history.empty() || !is_one_of(history.back().status, {"failed", "superseded"}))
    return nullptr;
  return &history.back();
}

std::vector<ListedRelease> list_releases(const Helm& helm, const std::string& ns) {
  const Node listed = parse_json(
      output_of(helm, {"list", "--output=json", "--max=1000000", "--deployed", "--failed",
                       "--pending", ns.empty() ? "--all-namespaces" : "--namespace=" + ns}),
      "helm list");
  std::vector<ListedRelease> releases;
  for (const Node& entry : listed.items()) {
    releases.push_back(
        {to_text(entry["namespace"]),
         to_text(entry["name"]),
         {parse_integer(entry["revision"].text()).value_or(0), to_text(entry["status"])}});
  }
  std::ranges::sort(releases, {},
                    [](const ListedRelease& one) { return std::tie(one.ns, one.name); });
  return releases;
}

StoredRelease read_release(const Helm& helm, const Target& target, std::int64_t revision) {
  const std::string output =
      output_of(helm, {"get", "all", say("--revision={}", revision), "--namespace=" + target.ns,
                       say("--template={}", release_template), "--", target.release});
  const std::vector<std::string_view> parts = split(output, '\0');
  const std::string label = say("revision {}", revision);
  if (parts.size() < part_count) throw Error(say("Helm's account of {} is incomplete", label));
  const auto part = [&](Part which) { return std::string(parts[which]); };
  return {.manifest = {label, part(manifest)},
          .values = read_document({"the values of " + label, part(values)}),
          .chart = {.name = part(name),
                    .version = part(version),
                    .app_version = part(app_version),
                    .kube_versions = std::string(trim(parts[kube_versions])),
                    .locked_dependencies =
                        read_document({"the dependencies of " + label, part(dependencies)}),
                    .values = {"the defaults of " + label, part(defaults)},
                    .templates = {{"templates/", part(templates)}}},
          .method = part(method) == "ssa" ? ApplyMethod::server : ApplyMethod::client,
          .label = say("{} ({} {})", label, part(name), part(version)),
          .notes = part(notes)};
}

int helm_major_version(const Helm& helm) {
  const std::string text = output_of(helm, {"version", "--short"});
  const std::optional<std::int64_t> major =
      parse_integer(split(replace_all(text, "v", ""), '.')[0]);
  if (!major || *major < 3) throw Error(say("this needs Helm 3 or 4, not {}", trim(text)));
  return *major == 3 ? 3 : 4;
}

std::string helm_namespace(const Helm& helm) {
  const std::string given = environment("HELM_NAMESPACE");
  if (!given.empty() || !helm.is_installed()) return given.empty() ? "default" : given;
  return std::string(trim(output_of(helm, {"env", "HELM_NAMESPACE"})));
}

}  // namespace risk
