// After argoproj/argo-cd: pkg/apis/application/v1alpha1/app_project_types.go.

#include "analyzer/engine/project.h"

#include <algorithm>

#include "analyzer/base/glob.h"

namespace risk {
namespace {

bool is_denial(const Node& pattern) { return pattern.text().starts_with('!'); }

/// Choices in braces are not read, and so refuse nothing.
bool fits_pattern(std::string_view pattern, std::string_view text, bool spans_slashes = true) {
  if (contains(pattern, "{")) return true;
  if (pattern.starts_with('!')) return !fits_pattern(pattern.substr(1), text, spans_slashes);
  return spans_slashes || pattern == "*" || contains(pattern, "**")
             ? shell_glob_match(pattern, text)
             : go_path_match(pattern, text);
}

std::string normalized_url(std::string_view written) {
  std::string url = lower(trim(written));
  if (url.ends_with(".git")) url.resize(url.size() - 4);
  if (contains(url, "://")) return replace_all(url, "ssh://", "");
  return contains(url, "@") ? replace_all(url, ":", "/") : url;
}

bool permits_repository(const Node& patterns, const std::string& url) {
  bool is_permitted = false;
  for (const Node& pattern : patterns.items()) {
    const bool fits = fits_pattern(normalized_url(pattern.text()), normalized_url(url), false);
    if (!fits && is_denial(pattern)) return false;
    is_permitted = is_permitted || fits;
  }
  return is_permitted;
}

bool lists_kind(const Node& entries, const Id& id) {
  return std::ranges::any_of(entries.items(), [&](const Node& entry) {
    return go_path_match(entry["group"].text(), id.group) &&
           go_path_match(entry["kind"].text(), id.kind) &&
           (entry["name"].text().empty() || go_path_match(entry["name"].text(), id.name));
  });
}

bool has_all_items(const Node& list, const Node& wanted) {
  return std::ranges::all_of(
      wanted.items(), [&](const Node& item) { return std::ranges::count(list.items(), item) > 0; });
}

}  // namespace

Project::Project(Node project, Destination destination, const Strings& repositories)
    : project_(std::move(project)), destination_(std::move(destination)) {
  for (const std::string& url : repositories) {
    if (!permits_repository(project_["spec"]["sourceRepos"], url))
      refused_repositories_.push_back(url);
  }
}

bool Project::permits_namespace(std::string_view ns) const {
  const auto fits = [](const Node& pattern, std::string_view known) {
    return known.empty() ? !pattern.text().empty() : fits_pattern(pattern.text(), known);
  };
  bool is_permitted = false;
  for (const Node& entry : project_["spec"]["destinations"].items()) {
    const bool name_fits = fits(entry["name"], destination_.name);
    const bool server_fits = fits(entry["server"], destination_.server);
    const bool ns_fits = ns.empty() || fits_pattern(entry["namespace"].text(), ns);
    if ((name_fits || server_fits) && ns_fits) {
      is_permitted = true;
    } else if ((!name_fits && is_denial(entry["name"])) ||
               (!server_fits && is_denial(entry["server"]) && ns_fits) ||
               (!ns_fits && is_denial(entry["namespace"]) && server_fits)) {
      return false;
    }
  }
  return is_permitted;
}

bool Project::permits_kind(const Id& id) const {
  const Node& spec = project_["spec"];
  if (id.ns.empty()) {
    return lists_kind(spec["clusterResourceWhitelist"], id) &&
           !lists_kind(spec["clusterResourceBlacklist"], id);
  }
  const Node& allowed = spec["namespaceResourceWhitelist"];
  return (!allowed.is_list() || lists_kind(allowed, id)) &&
         !lists_kind(spec["namespaceResourceBlacklist"], id);
}

bool Project::is_stricter_than(const Project* former) const {
  if (former == nullptr) return true;
  const Node& was = former->project_["spec"];
  const Node& is = project_["spec"];
  const auto loses = [&](std::string_view key) { return !has_all_items(is[key], was[key]); };
  const auto gains = [&](std::string_view key) { return !has_all_items(was[key], is[key]); };
  const auto denies = [](const Node& entry) {
    return std::ranges::any_of(entry.entries(), is_denial, &Entry::value);
  };
  constexpr std::string_view namespaced = "namespaceResourceWhitelist";
  return refused_repositories_.size() > former->refused_repositories_.size() ||
         (!permits_namespace(destination_.ns) &&
          former->permits_namespace(former->destination_.ns)) ||
         loses("destinations") ||
         (gains("destinations") && std::ranges::any_of(is["destinations"].items(), denies)) ||
         loses("clusterResourceWhitelist") || gains("clusterResourceBlacklist") ||
         (is[namespaced].is_list() && (!was[namespaced].is_list() || loses(namespaced))) ||
         gains("namespaceResourceBlacklist");
}

}  // namespace risk
