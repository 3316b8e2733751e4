#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/base/fail_on.h"
#include "analyzer/base/severity.h"
#include "analyzer/base/text.h"
#include "analyzer/kube/extensions.h"

namespace risk {

constexpr std::string_view config_file_name = ".helm-risk.yaml";

struct SeverityOverride {
  std::string rules;                 ///< A glob.
  std::optional<Severity> severity;  ///< Nothing turns the rules off.
  int line = 0;
};

/// An `ignore` entry.
struct AcceptedRisk {
  std::string rules;    ///< A glob.
  std::string object;   ///< As in kube/object_pattern.h; empty for all.
  std::string release;  ///< A glob over `name` or `namespace/name`; empty for all.
  std::string cluster;  ///< A glob; empty for all.
  std::string path;     ///< As in yaml/path.h; empty for all.
  std::string change;   ///< As in assess/change_id.h; empty for all.
  std::string reason;
  std::string until;  ///< Its last day, as YYYY-MM-DD; empty if it has none.
  int line = 0;
};

/// "data/* on PersistentVolumeClaim/cache in release shop".
std::string to_text(const AcceptedRisk& risk);

/// Spelled as the flags of the same names take them; empty if not set.
struct TargetSettings {
  std::string kube_version;
  std::string helm_version;
  std::string apply_method;
  Strings api_versions;
};

/// Paths are as written: relative to the config file.
struct ConfiguredRelease {
  std::string name;
  std::string ns;
  std::string cluster;  ///< Tells releases of one name and namespace apart.
  std::string chart;
  std::string repo;
  std::string version;
  Strings values;
  Strings set;
  std::string manifests;
  Strings live;
  std::string engine;
  TargetSettings target;
  int line = 0;
};

/// A cluster that Argo CD knows, for the generators of ApplicationSets.
struct RegisteredCluster {
  std::string name;
  std::string server;
  std::string project;
  std::map<std::string, std::string> labels;
  std::map<std::string, std::string> annotations;

  bool operator==(const RegisteredCluster&) const = default;
};

/// Where to look for releases: globs over paths from the repository's root.
struct Discovery {
  Strings include;  ///< Empty for everywhere.
  Strings exclude;
  Strings repositories;  ///< More URLs under which GitOps objects know this repository.
  std::vector<RegisteredCluster> clusters;
};

/// Where to read another git repository that definitions name. One of the two places is set.
struct GitSource {
  std::string url;
  std::string checkout;  ///< A folder, as written.
  std::string mirror;    ///< An http(s) URL.

  bool operator==(const GitSource&) const = default;
};

/// What the user's config file says.
struct Config {
  std::string file;
  TargetSettings target;
  std::optional<FailOn> fail_on;
  bool hides_values = false;
  std::vector<ConfiguredRelease> releases;
  std::optional<Discovery> discovery;
  std::vector<GitSource> git_sources;
  Strings crds;                             ///< Files and folders, relative to the config file.
  std::vector<SeverityOverride> overrides;  ///< The most specific last.
  std::vector<AcceptedRisk> accepted;
  Extensions extensions;
  /// `ecosystems` and `programs` as written, by name, to tell whether a change edits them.
  std::map<std::string, std::uint64_t> knowledge_hashes;

  // What the caller knows of the run.
  std::string today;  ///< YYYY-MM-DD; if empty, nothing has expired.
};

}  // namespace risk
