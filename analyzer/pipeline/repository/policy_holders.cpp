#include "analyzer/pipeline/repository/policy_holders.h"

#include <algorithm>

#include "analyzer/model/policies/compiled_policy.h"

namespace risk::repo {

const std::set<std::string>& PolicyHolders::files() const {
  std::call_once(searched_, [this] {
    Strings candidates;
    for (const auto& [path, entry] : tree_.entries()) {
      if (entry.kind == TreeEntry::Kind::file && is_yaml_file(path)) candidates.push_back(path);
    }
    tree_.prepare(candidates);
    for (const std::string& path : candidates) {
      try {
        if (contains(tree_.read(path).bytes, policy_kind)) files_.insert(path);
      } catch (const Error&) {
        continue;  // If a release reads the file, that reports it.
      }
    }
  });
  return files_;
}

bool PolicyHolders::includes(const ReleaseSpec& spec) const {
  const auto is_in_chart = [&](const std::string& file) {
    return std::ranges::any_of(spec.charts, [&](const ChartPart& chart) {
      return chart.tree != nullptr && lies_in(file, chart.address.chart);
    });
  };
  const auto has_one = [&](const ManifestsPart& part) {
    return std::ranges::any_of(part.files,
                               [&](const std::string& file) { return files().contains(file); });
  };
  return std::ranges::any_of(files(), is_in_chart) || std::ranges::any_of(spec.manifests, has_one);
}

Strings take_unsettled_policies(const Member& other, std::vector<Object>& objects) {
  if (!other.is_changed()) return {};
  Strings names;
  std::erase_if(objects, [&](const Object& object) {
    if (!is_policy_or_binding(object.id)) return false;
    const Object* old = find_sorted(other.objects()->before, object.id);
    if (old != nullptr && old->declared["spec"] == object.declared["spec"]) return false;
    names.push_back(object.id.name);
    return true;
  });
  return names;
}

}  // namespace risk::repo
