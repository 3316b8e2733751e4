#include "cli/fleet/locations.h"

#include "analyzer/model/values.h"

namespace risk::cli {
namespace {

/// The last wins.
std::vector<repo::Written> values_layers(const repo::ReleaseSpec& spec) {
  std::vector<repo::Written> layers;
  for (const repo::ChartPart& chart : spec.charts) {
    if (!chart.tree) continue;
    const std::string defaults = repo::path_from(chart.address.chart, "values.yaml");
    layers.push_back({defaults, chart.tree->document(defaults)});
  }
  for (const repo::FindWritten& find : spec.values_origins) {
    for (repo::Written& layer : find()) layers.push_back(std::move(layer));
  }
  return layers;
}

const repo::Written* layer_with(const std::vector<repo::Written>& layers, const ValuesKey& key) {
  for (auto layer = layers.rbegin(); layer != layers.rend(); ++layer) {
    if (!value_at(layer->tree, key).is_missing()) return &*layer;
  }
  return nullptr;
}

/// Of the key, or of the last map on the way to it.
int nearest_line(const Node& values, ValuesKey key) {
  while (!key.empty() && value_at(values, key).is_missing()) key.pop_back();
  return std::max(value_at(values, key).line(), 1);
}

class Locator {
 public:
  Locator(const repo::ReleaseChange& change, const Comparison& trees)
      : change_(change), trees_(trees) {}

  void locate(report::Finding& finding) {
    if (finding.causes.empty() || !locate_key(key_steps(finding.causes[0]), finding.location)) {
      locate(finding.location);
    }
  }

  void locate(report::Location& location) {
    if (trees_.head.entries().contains(location.file)) return;
    if (trees_.base.entries().contains(location.file) && location.line > 0) return;
    const std::optional<std::string> file = source_of(location);
    if (!file && !definition_) definition_ = find_definition();
    location.file = file ? *file : definition_->file;
    location.line = file ? 0 : definition_->tree.line();
  }

 private:
  bool locate_key(const ValuesKey& key, report::Location& location) {
    if (!change_.before || !change_.after) return false;
    if (new_layers_.empty()) {
      old_layers_ = values_layers(*change_.before);
      new_layers_ = values_layers(*change_.after);
    }
    const repo::Written* layer = layer_with(new_layers_, key);
    // If the key no longer comes from the same file, taking it out of that file may be the edit.
    const repo::Written* former = layer_with(old_layers_, key);
    for (const repo::Written& candidate : new_layers_) {
      if (former && candidate.file == former->file && (!layer || &candidate > layer))
        layer = &candidate;
    }
    if (!layer) return false;
    location.file = layer->file;
    location.line = nearest_line(layer->tree, key);
    return true;
  }

  /// The template, also one that the change deletes; else the file from which a program built it.
  std::optional<std::string> source_of(const report::Location& location) const {
    const repo::ReleaseSpec& spec = change_.latest();
    const std::string& path = location.template_path;
    Strings folders;
    if (spec.claimed_chart) folders.push_back(*spec.claimed_chart);
    for (const repo::ChartPart& chart : spec.charts) {
      if (chart.tree) folders.push_back(chart.address.chart);
    }
    for (const std::string& folder : folders) {
      std::string file = repo::child_of(folder, path.substr(path.find('/') + 1));
      if (trees_.head.entries().contains(file) || trees_.base.entries().contains(file)) return file;
    }
    for (const repo::ManifestsPart& part : spec.manifests) {
      if (!part.definition.empty() && location.file.ends_with(part.definition))
        return part.definition;
    }
    return std::nullopt;
  }

  repo::Written find_definition() const {
    const repo::ReleaseSpec& spec = change_.latest();
    const std::vector<repo::Written> places = spec.definition();
    // Of a base and its patches, the one that this change edits is the one to look at.
    for (const repo::Written& place : places) {
      if (trees_.base.digest(place.file) != trees_.head.digest(place.file)) return place;
    }
    return places.empty() ? repo::Written{spec.place, {}} : places.front();
  }

  const repo::ReleaseChange& change_;
  const Comparison& trees_;
  std::optional<repo::Written> definition_;
  std::vector<repo::Written> old_layers_;
  std::vector<repo::Written> new_layers_;
};

}  // namespace

void locate_in_repository(const repo::ReleaseChange& change, const Comparison& trees,
                          report::Release& release) {
  Locator locator(change, trees);
  for (report::Finding& finding : release.findings) locator.locate(finding);
  for (report::Finding& finding : release.suppressed) locator.locate(finding);
  for (report::Change& object : release.changes) locator.locate(object.location);
}

}  // namespace risk::cli
