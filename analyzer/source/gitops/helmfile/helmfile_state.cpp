#include "analyzer/source/gitops/helmfile/helmfile_state.h"

#include <algorithm>

#include "analyzer/base/error.h"
#include "analyzer/base/unicode.h"
#include "analyzer/model/values.h"
#include "analyzer/source/gitops/chart_files.h"
#include "analyzer/source/gitops/spec_parts.h"
#include "analyzer/yaml/json.h"

namespace risk::repo {
namespace {

[[noreturn]] void needs_helmfile(std::string_view what) {
  throw Unresolved(
      say("It uses {}, so only helmfile can render it, and a helmfile can run any "
          "program. If you trust both revisions, pass --trust-helmfile.",
          what));
}

/// Of a release or of `helmDefaults`: it does not change what is rendered.
bool is_deploy_option(std::string_view key) {
  return is_one_of(key, {"labels", "needs", "wait", "waitForJobs", "timeout", "atomic", "force",
                         "cleanupOnFail", "createNamespace", "historyMax", "kubeContext", "verify",
                         "takeOwnership", "forceConflicts", "serverSide", "disableValidation",
                         "disableValidationOnInstall", "disableOpenAPIValidation", "recreatePods"});
}

ChartAddress address_of(const Node& state, const Node& release) {
  const std::string_view chart = release["chart"].text();
  const std::string_view version = release["version"].text();
  if (contains(chart, "://")) return remote_chart("", chart, version);
  const std::size_t slash = chart.find('/');
  const Node& repository = state["repositories"].item_with("name", chart.substr(0, slash));
  if (!repository.exists())
    needs_helmfile(say("{}, which is no chart here or in its repositories", chart));
  const std::string url =
      say("{}{}", repository["oci"].boolean_or(false) ? "oci://" : "", repository["url"]);
  return remote_chart(url, chart.substr(slash + 1), version);
}

/// A `.gotmpl` file with no action in it is plain data.
std::string plain_values_path(const FileTree& tree, const std::string& file, const Node& entry) {
  if (contains_any(entry.text(), {"*", "://"})) needs_helmfile(say("the values {}", entry));
  std::string path = path_from(folder_of(file), entry.text());
  if (path.ends_with(".gotmpl") && contains(searchable_text(tree.read(path)), "{{"))
    needs_helmfile(say("the values {}", entry));
  return path;
}

/// As helmfile's `escape` does, so that Helm takes no text for a list.
std::string escaped_for_set(std::string_view value) {
  std::string text(value);
  for (const std::string_view mark : {"{", "}", ","})
    text = replace_all(text, mark, say("\\{}", mark));
  return text;
}

void add_sets(const Node& entries, const std::string& flag, ChartPart& chart) {
  for (const Node& entry : entries.items()) {
    Strings items;
    for (const Node& item : entry["values"].items()) items.push_back(escaped_for_set(item.text()));
    if ((items.empty() && !entry["value"].is_scalar()) || contains(to_json(entry), "ref+"))
      needs_helmfile("more than plain values in set");
    const std::string value =
        items.empty() ? escaped_for_set(entry["value"].text()) : "{" + join(items, ",") + "}";
    chart.values.sets.push_back({flag, say("{}={}", escaped_for_set(entry["name"].text()), value)});
  }
}

void add_values(const FileTree& tree, const std::string& file, const Node& release,
                ReleaseSpec& spec) {
  ChartPart& chart = spec.charts.front();
  for (const Node& entry : release["values"].items()) {
    if (entry.is_string()) {
      add_values_file(spec, chart, tree, plain_values_path(tree, file, entry));
    } else {
      chart.values.files.push_back({file, to_json(entry)});
      spec.values_origins.emplace_back([file, entry] {
        return std::vector<Written>{{file, entry}};
      });
    }
  }
  for (const Source& values : chart.values.files) {
    if (contains(searchable_text(values), "ref+")) needs_helmfile("secret references");
  }
  for (const Node& entry : release["secrets"].items()) {
    if (!entry.is_string()) needs_helmfile("secrets that are no files");
    leave_out_secret_values(spec, tree, path_from(folder_of(file), entry.text()));
  }
  add_sets(release["set"], "set", chart);
  add_sets(release["setString"], "set-string", chart);
}

void add_chart(const FileTree& tree, const std::string& file, const Node& state,
               const Node& release, ReleaseSpec& spec) {
  ChartPart& chart = spec.charts.emplace_back();
  claim_helmfile_chart(tree, folder_of(file), release, spec);
  if (contains(to_json(release), "{{")) needs_helmfile("templates");
  if (spec.claimed_chart) {
    use_local_chart(chart, tree, *spec.claimed_chart);
  } else {
    chart.address = address_of(state, release);
  }
  for (const auto& [key, value] : release.entries()) {
    const bool is_read = is_one_of(key, {"name", "namespace", "chart", "version", "values", "set",
                                         "setString", "secrets", "installed", "condition"});
    if (!is_read && !is_deploy_option(key)) needs_helmfile(key);
  }
  add_values(tree, file, release, spec);
}

/// The layers of a state as one. A later list replaces an earlier one, as in helmfile.
Node merged_layers(const FileTree& tree, const std::string& file) {
  const std::string text = searchable_text(tree.read(file));
  if (file.ends_with(".gotmpl") && contains(text, "{{")) needs_helmfile("templates");
  Node state;
  try {
    for (const Document& layer : tree.documents(file)) {
      if (layer.root["releases"].exists() && state["releases"].exists()) needs_helmfile("layers");
      state = state.exists() ? merge_values(state, layer.root) : layer.root;
    }
  } catch (const Error&) {
    if (contains(text, "{{")) needs_helmfile("templates");
    throw;
  }
  // A template within one release concerns that release alone.
  if (contains(to_json(state.without("releases").without("templates")), "{{"))
    needs_helmfile("templates");
  return state;
}

Node values_of(const FileTree& tree, const std::string& file, const Node& entries, Node values,
               ReleaseSpec& spec) {
  for (const Node& entry : entries.items()) {
    if (entry.is_string()) spec.watched_files.push_back(plain_values_path(tree, file, entry));
    values =
        merge_values(values, entry.is_string() ? tree.document(spec.watched_files.back()) : entry);
  }
  return values;
}

/// Nothing says which environment is deployed, so any one will do.
bool is_enabled(const FileTree& tree, const std::string& file, const Node& state,
                const Node& release, ReleaseSpec& spec) {
  if (!release["condition"].exists()) return true;
  const Node shared = values_of(tree, file, state["values"], Node::map({}), spec);
  bool is_met = state["environments"].size() == 0 && meets_condition(release, shared);
  for (const auto& [name, environment] : state["environments"].entries()) {
    if (environment["secrets"].exists()) needs_helmfile("a condition beside encrypted values");
    is_met |= meets_condition(release, values_of(tree, file, environment["values"], shared, spec));
  }
  return is_met;
}

Node plain_state(const FileTree& tree, const std::string& file) {
  Node state = merged_layers(tree, file);
  for (const auto& [key, value] : state.entries()) {
    if (!is_one_of(key, {"repositories", "releases", "helmDefaults", "commonLabels", "environments",
                         "values", "templates", "helmfiles"}))
      needs_helmfile(key);
  }
  // The states that it names are found by themselves.
  for (const Node& child : state["helmfiles"].items()) {
    if (!child.is_string() || contains(child.text(), "://")) needs_helmfile("helmfiles");
  }
  for (const auto& [key, value] : state["helmDefaults"].entries()) {
    if (!is_deploy_option(key)) needs_helmfile("helmDefaults." + key);
  }
  return state;
}

}  // namespace

bool has_default_name(const std::string& path) {
  return is_one_of(name_of(path), {"helmfile.yaml", "helmfile.yml", "helmfile.yaml.gotmpl"}) ||
         name_of(folder_of(path)) == "helmfile.d";
}

bool meets_condition(const Node& release, const Node& environment_values) {
  const std::string_view condition = release["condition"].text();
  return condition.empty() || value_at(environment_values, key_steps(condition)).boolean_or(true);
}

ReleaseSpec helmfile_outline(const Revision& revision, const std::string& file, const Node& state,
                             const Node& release) {
  const auto setting = [&](std::string_view key) {
    return release[key].exists() ? release[key] : state["helmDefaults"][key];
  };
  ReleaseSpec spec{.kind = "helmfile",
                   .cluster = std::string(setting("kubeContext").text()),
                   .place = file,
                   .trail = {file},
                   .target = revision.defaults,
                   // helmfile forgets a release whose entry goes; `installed: false` uninstalls it.
                   .uninstalls = false,
                   .definition = written_at(file, release.line())};
  Target& target = spec.target;
  target.release = release["name"].text();
  target.ns = release["namespace"].text_or(revision.defaults.ns);
  target.takes_ownership = setting("takeOwnership").boolean_or(false);
  target.forces_conflicts = setting("forceConflicts").boolean_or(false);
  target.forces_replace = setting("force").boolean_or(false);
  target.creates_namespace = setting("createNamespace").boolean_or(true);
  if (setting("serverSide").text() == "true") target.method = ApplyMethod::server;
  if (setting("serverSide").text() == "false") target.method = ApplyMethod::client;
  spec.key = say("{}/{}", target.ns, target.release);
  spec.is_switched_off = !release["installed"].boolean_or(true);
  return spec;
}

void claim_helmfile_chart(const FileTree& tree, const std::string& folder, const Node& release,
                          ReleaseSpec& spec) {
  const std::string_view chart = release["chart"].text();
  if (contains(chart, "://")) return;
  const std::string path = path_from(folder, chart);
  if (!tree.is_file(path_from(path, "Chart.yaml"))) return;
  spec.claimed_chart = path;
  spec.other_inputs += chart_digest(tree, path);
}

void add_plain_releases(const Revision& revision, const std::string& file,
                        std::vector<ReleaseSpec>& specs) {
  const Node state = plain_state(revision.tree, file);
  for (const Node& release : state["releases"].items()) {
    ReleaseSpec spec = helmfile_outline(revision, file, state, release);
    bool is_managed = true;
    fill_spec(spec, [&] {
      is_managed = is_enabled(revision.tree, file, state, release, spec);
      if (contains(release["installed"].text(), "{{")) needs_helmfile("templates");
      if (is_managed && !spec.is_switched_off) add_chart(revision.tree, file, state, release, spec);
    });
    if (!spec.unresolved.empty()) {
      spec.other_inputs += to_json(release) + to_json(state["environments"]);
      watch_named_paths(spec, revision.tree, folder_of(file), release);
    }
    if (is_managed) specs.push_back(std::move(spec));
  }
}

}  // namespace risk::repo
