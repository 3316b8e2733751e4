#include "analyzer/source/gitops/charts.h"

#include "analyzer/source/gitops/chart_files.h"
#include "analyzer/source/gitops/spec_parts.h"

namespace risk::repo {
namespace {

ReleaseSpec chart_release(const Revision& revision, const std::string& folder,
                          const std::string& variant) {
  ReleaseSpec spec{.kind = "chart",
                   .place = variant.empty() ? folder : path_from(folder, variant),
                   .target = revision.defaults,
                   .definition = written_at(path_from(folder, "Chart.yaml"), 1),
                   .is_guess = true,
                   .is_example = !variant.empty()};
  if (!folder.empty()) {
    spec.target.release = as_dns_name(name_of(folder)).substr(0, longest_release_name);
  }
  spec.key = say("chart {} {}", spec.target.release, variant);
  fill_spec(spec, [&] {
    ChartPart& chart = spec.charts.emplace_back();
    use_local_chart(chart, revision.tree, folder);
    if (!variant.empty()) add_values_file(spec, chart, revision.tree, spec.place);
  });
  return spec;
}

/// Values in `ci/` are often links to those of the real clusters.
bool repeats_variant(const FileTree& tree, const std::string& folder, const std::string& file) {
  try {
    const std::string real = tree.resolve(file).value_or(file);
    return real != file && lies_in(real, folder) && is_values_variant(relative_to(folder, real));
  } catch (const Error&) {
    return false;  // Its release reports the link.
  }
}

}  // namespace

std::vector<ReleaseSpec> chart_releases(const Revision& revision,
                                        const std::set<std::string>& used) {
  const TreeEntries& entries = revision.tree.entries();
  std::vector<ReleaseSpec> specs;
  for (const auto& [path, entry] : entries) {
    if (name_of(path) != "Chart.yaml" || is_chart_content(revision.tree, path)) continue;
    const std::string folder = folder_of(path);
    if (used.contains(folder)) continue;
    ReleaseSpec spec = chart_release(revision, folder, "");
    if (spec.error.empty() && revision.tree.document(path)["type"].text() == "library") continue;
    specs.push_back(std::move(spec));
    for (const std::string& file : revision.tree.paths_below(folder)) {
      const std::string variant = relative_to(folder, file);
      if (is_values_variant(variant) && !repeats_variant(revision.tree, folder, file))
        specs.push_back(chart_release(revision, folder, variant));
    }
  }
  return specs;
}

}  // namespace risk::repo
