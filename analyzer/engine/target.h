#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/base/purpose.h"
#include "analyzer/base/text.h"
#include "analyzer/kube/api/version.h"
#include "analyzer/kube/id.h"

namespace risk {

class Engine;
class Project;

const Engine& helm_engine();
const Engine& rollback_engine();
const Engine& flux_engine();
const Engine& flux_kustomization_engine();
const Engine& kubectl_engine();
const Engine& argocd_engine();

enum class ApplyMethod {
  client,
  server,
  replace,  ///< The manifest is sent whole, so what others have set in the object is lost.
};

enum class Operation {
  upgrade,    ///< A first install too, if there is no old side.
  reinstall,  ///< The old release is uninstalled before the new one is installed.
  uninstall,
  rollback,
};

/// Whether an object that leaves the manifest is deleted.
enum class Pruning {
  automatic,
  manual,  ///< Only once a person asks for it, or confirms it.
  never,
};

/// Fields that the engine does not count as a difference between the manifest and the cluster.
struct IgnoredFields {
  std::string group;  ///< A glob.
  std::string kind;   ///< A glob.
  std::string ns;     ///< Empty for all.
  std::string name;   ///< Empty for all.
  Strings paths;      ///< Patterns, as in yaml/path.h.
};

/// Starts the value that stands in for a variable which is encrypted, or not in the repository.
constexpr std::string_view stand_in_prefix = "unknown-variable-";

/// Where and how the upgrade is applied. The defaults describe a plain `helm upgrade`.
struct Target {
  std::string release = "app";
  std::string ns = "default";
  std::string cluster;  ///< Tells a fleet's releases of one name apart; often empty.
  std::optional<KubeVersion> kube_version;  ///< If not given, the snapshot's.
  Strings api_versions;  ///< What charts see as served, beyond what the cluster is known to.
  std::optional<int> helm_major;
  std::optional<ApplyMethod> method;  ///< If not given, the engine's or the snapshot's.
  bool changes_method = false;        ///< The old side was applied by another.

  const Engine* engine = &helm_engine();
  Operation operation = Operation::upgrade;

  // The engine's options.
  Pruning pruning = Pruning::automatic;
  Pruning removal = Pruning::automatic;  ///< The same, once the whole release goes.
  bool prunes_last = false;
  bool runs_hooks = true;
  bool takes_ownership = false;
  bool forces_conflicts = false;
  bool forces_replace = false;  ///< Helm's `--force`: replace takes the place of client-side apply.
  Strings helm_flags;           ///< The names of the flags given, for those that one Helm lacks.
  bool creates_namespace = false;
  bool applies_crds = false;     ///< Whether `crds/` is upgraded too.
  bool skips_unchanged = false;  ///< An object that does not differ is not sent.
  std::vector<IgnoredFields> ignored_fields;
  bool keeps_ignored_fields = false;  ///< They keep their live values when the object is sent.
  bool creates_crds = false;          ///< Whether an upgrade creates those of `crds/` that are new.
  bool recreates_immutable = false;   ///< An object that cannot be updated is deleted and created.
  bool uninstalls_on_failure = false;
  bool rolls_back_on_failure = false;
  bool waits = false;  ///< It fails unless the workloads become ready.

  Purpose purpose = Purpose::upgrade;

  // What a tool that asks for a diff, and then upgrades several releases, may yet do.
  bool may_force_conflicts = false;
  bool follows_others = false;  ///< Releases that go first may create what is missing now.
  bool expects_crds = false;    ///< They are said to bring CRDs.

  // What a repository shows beyond the manifests.
  std::vector<Id> lost_prerequisites;  ///< The engine waits for these, and the change deletes them.
  bool deletion_races = false;  ///< The order in which controllers run decides whether it happens.
  bool is_partial = false;      ///< The release also holds objects that are judged elsewhere.
  bool is_in_fleet = false;     ///< The config's entries may be meant for other releases.
  std::shared_ptr<const Project> project;         ///< Null if none is known.
  std::shared_ptr<const Project> former_project;  ///< That of the old side.

  /// Secret values are what will really be applied, not the random output of an offline render.
  bool faithful_secrets = false;
};

/// The one that is given, else the one whose default the apply method is.
inline int helm_major_of(const Target& target, ApplyMethod method) {
  return target.helm_major.value_or(method == ApplyMethod::server ? 4 : 3);
}

}  // namespace risk
