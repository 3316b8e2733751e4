#pragma once

#include <filesystem>

#include "analyzer/source/gitops/argocd/applications.h"
#include "analyzer/system/files.h"
#include "analyzer/yaml/documents.h"
#include "tests/fuzz/gitops.h"

namespace risk::fuzz {

inline const repo::Repository& empty_repository() {
  static const TempFolder folder;
  static const repo::Repository repository = [] {
    for (const char* name : {"/objects", "/refs"})
      std::filesystem::create_directory(folder.path() + name);
    write_file(folder.path() + "/HEAD", "ref: refs/heads/main\n");
    return repo::Repository(folder.path());
  }();
  return repository;
}

/// An Application or an ApplicationSet, a NUL, and the text of each file in its repository.
inline void applications(const std::string& input) {
  const std::size_t end = std::min(input.find('\0'), input.size());
  const std::string text = input.substr(std::min(end + 1, input.size()));
  const SameFiles files(text);
  const repo::FileTree tree = files.tree({"teams/a/team.yaml", "teams/b/team.yaml"});

  static const repo::Kustomize kustomize;
  static const repo::OtherRepositories others({}, "");
  static const repo::OwnRepository own(empty_repository(), {}, others);
  FakePrograms programs;
  programs.reply("template", {.status = 1, .errors = "Error: the template fails"});
  const Helm helm(programs);
  const Target defaults;
  const repo::Revision revision{tree, tree, defaults, own, kustomize};
  const repo::KnownClusters clusters(tree, {}, {{.name = "east", .labels = {{"tier", "a"}}}});
  const repo::SetTemplates templates(helm);

  const repo::Resource resource{read_document({"input", input.substr(0, end)}),
                                std::make_shared<repo::Unit>(repo::Unit{
                                    .tree = &tree, .trail = {"apps"}, .sources = {"apps/a.yaml"}})};
  const std::vector<repo::ReleaseSpec> releases = repo::application_releases(
      resource, {revision, templates, [&]() -> const repo::KnownClusters& { return clusters; }});
  // What cannot be followed is still a release, so that it is reported.
  require(resource.kind() == "ApplicationSet" || releases.size() == 1);
}

}  // namespace risk::fuzz
