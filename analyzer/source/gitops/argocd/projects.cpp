#include "analyzer/source/gitops/argocd/projects.h"

#include <algorithm>

#include "analyzer/engine/project.h"
#include "analyzer/source/gitops/argocd/clusters.h"
#include "analyzer/yaml/path.h"

namespace risk::repo {
namespace {

Project::Destination destination_of(const Node& application) {
  const Node& written = application["destination"];
  Project::Destination destination{to_text(written["name"].text()),
                                   to_text(written["server"].text()),
                                   to_text(written["namespace"].text())};
  // The reverse does not hold, since a Secret may give that server another name.
  if (destination.name == own_cluster_name) destination.server = own_cluster_server;
  return destination;
}

Strings repositories_of(const Node& application) {
  Strings urls;
  for (const std::string_view place :
       {"sourceHydrator.drySource.repoURL", "sources[].repoURL", "source.repoURL"}) {
    for (const Node& url : select(application, place)) urls.emplace_back(url.text());
    if (!urls.empty()) break;
  }
  return urls;
}

}  // namespace

void KnownProjects::add(const Resource& resource, bool is_rendered) {
  if (is_object(resource.node, "argoproj.io", "AppProject"))
    by_name_.emplace(resource.name(),
                     Candidate{resource.node, resource.unit->cluster, is_rendered});
}

void KnownProjects::assign(ReleaseSpec& spec) const {
  const std::string_view name = spec.application["project"].text();
  std::vector<const Candidate*> found;
  const auto [first, last] = by_name_.equal_range(name);
  for (auto next = first; next != last; ++next) found.push_back(&next->second);
  if (found.empty()) return;
  const auto prefer = [&](const auto& test) {
    if (std::ranges::any_of(found, test)) std::erase_if(found, std::not_fn(test));
  };
  prefer([&](const Candidate* candidate) { return candidate->cluster == spec.cluster; });
  prefer([](const Candidate* candidate) { return candidate->is_rendered; });
  const Node& project = found.front()->project;
  const auto differs = [&](const Candidate* other) {
    return other->project["spec"] != project["spec"];
  };
  if (std::ranges::any_of(found, differs)) {
    spec.unchecked.push_back(
        say("What AppProject {} permits: several differ under that name.", name));
    return;
  }
  spec.target.project = std::make_shared<const Project>(project, destination_of(spec.application),
                                                        repositories_of(spec.application));
  if (project["spec"]["syncWindows"].size() > 0)
    spec.unchecked.push_back(say("When the sync windows of AppProject {} let it sync.", name));
}

}  // namespace risk::repo
