#include "analyzer/kube/api/apis.h"

#include <algorithm>
#include <set>

#include "analyzer/kube/id.h"

namespace risk {
namespace {

constexpr std::uint16_t untyped = Api::untyped;

/// Sorted by kind, then by version.
constexpr Api apis[] = {
#include "analyzer/kube/data/apis.inc"
};

bool is_served(const Api& api, const KubeVersion& version) {
  return api.on_by_default && api.exists_in(version);
}

}  // namespace

std::span<const Api> all_apis() { return apis; }

std::span<const Api> apis_of_kind(std::string_view kind) {
  const Api* first = std::partition_point(std::begin(apis), std::end(apis),
                                          [&](const Api& api) { return api.kind.view() < kind; });
  const Api* last = first;
  while (last != std::end(apis) && last->kind.view() == kind) ++last;
  return {first, last};
}

const Api* find_api(std::string_view api_version, std::string_view kind) {
  for (const Api& api : apis_of_kind(kind)) {
    if (api.api_version.view() == api_version) return &api;
  }
  return nullptr;
}

const Api* preferred_api(std::string_view kind, const KubeVersion& version) {
  const auto is_stable = [](const Api& api) { return !contains(api.api_version, "beta"); };
  const Api* best = nullptr;
  for (const Api& api : apis_of_kind(kind)) {
    if (is_served(api, version) && (best == nullptr || is_stable(api) || !is_stable(*best))) {
      best = &api;
    }
  }
  return best;
}

bool is_built_in_group(std::string_view group) {
  static const std::set<std::string_view> built_in = [] {
    std::set<std::string_view> all;
    for (const Api& api : apis) all.insert(group_of(api.api_version));
    return all;
  }();
  return built_in.contains(group);
}

Strings served_api_versions(const KubeVersion& version) {
  std::set<std::string> served;
  for (const Api& api : apis) {
    if (!is_served(api, version)) continue;
    served.emplace(api.api_version.view());
    served.insert(say("{}/{}", api.api_version.view(), api.kind.view()));
  }
  return {served.begin(), served.end()};
}

}  // namespace risk
