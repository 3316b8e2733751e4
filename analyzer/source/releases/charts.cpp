#include "analyzer/source/releases/charts.h"

namespace risk::repo {
namespace {

/// values-prod.yaml, values.prod.yaml, values/prod.yaml, and chart-testing's ci/*-values.yaml.
bool is_values_variant(std::string_view path) {
  const std::string folder = folder_of(path);
  const std::string name = name_of(path);
  if (!is_yaml_file(name) || path == "values.yaml") return false;
  return folder == "values" || (is_one_of(folder, {"", "ci"}) && contains(name, "values"));
}

ReleaseSpec chart_release(const Revision& revision, const std::string& folder,
                          const std::string& variant) {
  const std::string metadata = path_from(folder, "Chart.yaml");
  ReleaseSpec spec{.place = variant.empty() ? folder : path_from(folder, variant),
                   .target = revision.defaults,
                   .definition = written_at(metadata, 1),
                   .is_guess = true};
  spec.target.release = folder.empty() ? revision.defaults.release : lower(name_of(folder));
  spec.key = say("chart {} {}", spec.target.release, variant);
  fill_spec(spec, [&] {
    ChartPart& chart = spec.charts.emplace_back();
    use_local_chart(chart, revision.tree, folder);
    if (!variant.empty()) add_values_file(spec, chart, revision.tree, spec.place);
  });
  return spec;
}

}  // namespace

bool is_chart_content(const FileTree& tree, const std::string& path) {
  for (std::string folder = folder_of(path); !folder.empty(); folder = folder_of(folder)) {
    if (is_one_of(name_of(folder), {"templates", "charts", "crds"}) &&
        tree.entries().contains(path_from(folder_of(folder), "Chart.yaml"))) {
      return true;
    }
  }
  return false;
}

std::vector<ReleaseSpec> chart_releases(const Revision& revision,
                                        const std::set<std::string>& rendered) {
  const TreeEntries& entries = revision.tree.entries();
  std::vector<ReleaseSpec> specs;
  for (const auto& [path, entry] : entries) {
    if (name_of(path) != "Chart.yaml" || is_chart_content(revision.tree, path)) continue;
    const std::string folder = folder_of(path);
    if (rendered.contains(folder)) continue;
    ReleaseSpec spec = chart_release(revision, folder, "");
    if (spec.error.empty() && revision.tree.document(path)["type"].text() == "library") continue;
    specs.push_back(std::move(spec));
    const std::string prefix = folder.empty() ? "" : folder + "/";
    for (auto next = entries.lower_bound(prefix);
         next != entries.end() && next->first.starts_with(prefix); ++next) {
      const std::string variant = next->first.substr(prefix.size());
      if (!is_values_variant(variant)) continue;
      specs.push_back(chart_release(revision, folder, variant));
      specs.back().is_example = true;
    }
  }
  return specs;
}

}  // namespace risk::repo
