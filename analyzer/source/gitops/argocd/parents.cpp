#include "analyzer/source/gitops/argocd/parents.h"

#include <algorithm>

#include "analyzer/base/unicode.h"
#include "analyzer/source/gitops/argocd/clusters.h"
#include "analyzer/source/gitops/argocd/lineage.h"
#include "analyzer/source/gitops/chart_files.h"
#include "analyzer/source/gitops/spec_parts.h"

namespace risk::repo {
namespace {

bool names_application(std::string_view text) {
  return (contains(text, "argoproj.io/v1") &&
          (has_word(text, "Application") || has_word(text, "AppProject"))) ||
         has_word(text, "ApplicationSet") || contains(text, secret_type_label);
}

/// A chart from elsewhere is told where its Applications' sources are, or which clusters there are.
bool configures_application(std::string_view text) {
  return contains_any(text, {"repoURL", "clusterCredentials"}) || names_application(text);
}

bool chart_may_be_parent(const FileTree& tree, const std::string& chart) {
  const auto look = [&] {
    for (const std::string& folder : chart_folders(tree, chart)) {
      for (const std::string& file : tree.files_in(folder)) {
        const bool is_values = name_of(file) == "values.yaml";
        if (!is_values && !contains("/" + file, "/templates/")) continue;
        const std::string text = tree.read(file).bytes;
        // Values files often show Applications in comments.
        const auto lines = split_lines(text);
        const auto sets_one = [](std::string_view line) {
          return configures_application(line.substr(0, line.find('#')));
        };
        if (is_values ? std::ranges::any_of(lines, sets_one)
                      : names_application(text) || contains(text, "repoURL"))
          return "yes";
      }
    }
    return "";
  };
  return !tree.remember("Applications in " + chart, look).empty();
}

bool has_application_files(const ManifestsPart& part, const FileTree& tree) {
  return std::ranges::any_of(part.files, [&](const std::string& file) {
    return is_manifest_file(file) && tree.is_file(file) &&
           names_application(searchable_text(tree.read(file)));
  });
}

/// The template, if the chart is in the repository; else where the parent is defined.
FindWritten template_of(const Document& document, const ChartPart& chart,
                        const ReleaseSpec& parent) {
  const std::string& path = document.template_path;
  const std::string file = child_of(chart.address.chart, path.substr(path.find('/') + 1));
  return chart.tree != nullptr && chart.tree->entries().contains(file) ? written_at(file, 1)
                                                                       : parent.definition;
}

void add_rendered(const Document& document, const std::shared_ptr<const Unit>& unit,
                  const FindWritten& definition, std::vector<RenderedResource>& found) {
  const Node& root = document.root;
  for (const Node& node :
       root["kind"].text() == "List" ? root["items"].items() : std::span(&root, 1))
    found.push_back({{.node = node, .unit = unit}, definition});
}

}  // namespace

bool may_be_parent(const ReleaseSpec& spec, const FileTree& tree) {
  if (!spec.error.empty() || !spec.unresolved.empty() || spec.is_switched_off) return false;
  const auto suggests = [](const ChartPart& chart) {
    return std::ranges::any_of(chart.values.files, configures_application, &Source::bytes) ||
           std::ranges::any_of(chart.values.sets, configures_application, &SetFlag::text) ||
           (chart.tree != nullptr && chart_may_be_parent(*chart.tree, chart.address.chart));
  };
  const auto lists = [&](const ManifestsPart& part) { return has_application_files(part, tree); };
  try {
    // The inventory has the plain objects of all that is not an Application.
    return std::ranges::any_of(spec.charts, suggests) ||
           (spec.kind == "Application" && std::ranges::any_of(spec.manifests, lists));
  } catch (const Error&) {
    return false;  // The release's own report tells of a file that cannot be read.
  }
}

std::set<std::string> charts_named_by_others(const FileTree& tree,
                                             const std::set<std::string>& charts) {
  std::set<std::string> named;
  for (const std::string& parent : charts) {
    for (const std::string& file : tree.paths_below(parent)) {
      if (!is_yaml_file(file) || tree.entries().at(file).kind != TreeEntry::Kind::file) continue;
      const std::string text = tree.read(file).bytes;
      for (const std::string& chart : charts) {
        if (chart != parent && !chart.empty() && has_word(text, chart)) named.insert(chart);
      }
    }
  }
  return named;
}

const ParentRenders::Renders& ParentRenders::charts_of(const ReleaseSpec& parent) const {
  const std::string digest = digest_of(parent);
  {
    const std::scoped_lock lock(mutex_);
    if (const auto found = failed_.find(digest); found != failed_.end())
      std::rethrow_exception(found->second);
    if (const auto found = rendered_.find(digest); found != rendered_.end()) return found->second;
  }
  Renders renders;
  try {
    for (const Source& text : render_(parent)) renders.push_back(read_documents(text));
  } catch (...) {
    const std::scoped_lock lock(mutex_);
    failed_.try_emplace(digest, std::current_exception());
    throw;
  }
  const std::scoped_lock lock(mutex_);
  return rendered_.try_emplace(digest, std::move(renders)).first->second;
}

std::vector<RenderedResource> ParentRenders::resources_of(const ReleaseSpec& parent,
                                                          const std::string& cluster,
                                                          const FileTree& tree) const {
  const auto unit_at = [&](const std::string& place, const Strings& sources) {
    return std::make_shared<const Unit>(
        Unit{.tree = &tree,
             .cluster = cluster,
             .trail = concat({parent.trail, {step_of(parent), place}}),
             .sources = sources});
  };
  std::vector<RenderedResource> found;
  const Renders& renders = charts_of(parent);
  for (std::size_t index = 0; index < renders.size(); ++index) {
    const auto unit = unit_at(parent.place, {});
    for (const Document& document : renders[index])
      add_rendered(document, unit, template_of(document, parent.charts[index], parent), found);
  }
  for (const ManifestsPart& part : parent.manifests) {
    for (const Source& source : part.load()) {
      const auto unit = part.definition.empty() ? unit_at(source.name, {source.name})
                                                : unit_at(part.label, part.files);
      for (const Document& document : read_documents(source))
        add_rendered(document, unit, {}, found);
    }
  }
  return found;
}

}  // namespace risk::repo
