#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/knowledge/condition.h"
#include "analyzer/knowledge/use.h"

// The rows of ecosystems/*.yaml. docs/knowledge.md says what each field means.
namespace risk {

struct ReferenceRow {
  std::string path;
  std::string group;
  std::string kind;
  Use use = Use::setting;
  std::string field = "name";
  Spelling spelling = Spelling::plain;
  Strings ignore;            ///< Globs for names that stand for no object.
  std::string kind_at;       ///< Paths from the object's root to what overrides the kind,
  std::string group_at;      ///< the group,
  std::string beside_pods;   ///< and to the labels of the pods in whose namespace the target is.
  std::string cluster_flag;  ///< A field beside the name that turns the kind into Cluster<kind>.
  bool may_be_absent = false;
  std::string grant;            ///< The kind that has to allow it across namespaces.
  std::string subset;           ///< The field beside the name that picks a subset of the target.
  std::string defines_subsets;  ///< The path to the names of the subsets that it gives the target.
};

/// An object that a controller makes. Its name is the first found at `name_at`, and then `suffix`.
struct CreationRow {
  enum class Fate { stays, deleted, expires };  ///< Once the object that asked for it is gone.

  std::string kind;
  Strings name_at;
  std::string suffix;
  Fate fate = Fate::stays;
};

struct AutoscalerRow {
  std::string min;
  std::string max;
  std::int64_t default_min = 1;
  std::int64_t default_max = 1;
};

/// An image that an operator runs: at `path`, or else `program` at the version at `version`.
struct ImageRow {
  std::string path;
  std::string program;
  std::string version;
};

/// A change that the operator does not simply carry out.
struct RestrictionRow {
  enum class Change { any, decrease, removal, major };

  std::string path;
  Change change = Change::any;
  std::string effect;
};

/// The object uses those of `kind` that its two label selectors match.
struct SelectionRow {
  std::string kind;
  std::string selector;
  std::string namespace_selector;
};

struct ListenersRow {
  std::string path;
  std::string hosts;    ///< From a listener.
  std::string allowed;  ///< From a listener, to the namespaces and kinds that may attach.
};

/// An admission policy that we do not evaluate: the paths to globs of what it applies to.
struct PolicyRow {
  Strings kinds;
  Strings namespaces;
  Strings excluded_namespaces;
};

struct ScrapeRow {
  bool pods = false;  ///< Else Services.
  std::string endpoints;
};

/// When a Job's pod gets a sidecar that never ends.
struct SidecarRow {
  std::string container;
  Filter namespaces;      ///< Those that have it injected.
  Filter pods;            ///< Those that ask for it in any namespace.
  Filter exempt;          ///< The pods that opt out, or that stop it.
  std::string injector;   ///< The image that injects it,
  std::string ends_from;  ///< and its first version whose sidecar ends with the Job.
  std::string opt_out;    ///< How, in a sentence.
};

/// An annotation or a label that a controller reads.
struct MetadataRow {
  enum class Meaning { setting, internal, sources, address, certificate, ca_bundle };

  Strings keys;
  bool is_label = false;
  bool on_pods = false;
  Strings values;  ///< In lower case. With none, any value counts that is not empty or "false".
  Meaning meaning = Meaning::setting;
  std::string effect;  ///< Of its loss.
};

/// Facts about some kinds, from one source.
struct KindRow {
  Strings groups;
  Strings kinds;
  Filter filter;

  bool cluster_wide = false;
  bool aggregated = false;
  bool creates_only_listed = false;
  bool owns_data = false;
  bool refuses_other_autoscalers = false;
  bool yields_to_autoscalers = false;
  bool reloads_files = false;
  bool restarts_others = false;
  bool internal = false;
  bool own_balancer = false;
  bool refuses_same_route = false;
  Strings provided;
  Strings controller_labels;
  Strings public_registries;
  Strings restart_annotations;
  std::string pod_template;
  std::string borrows_pods;
  std::string hosts;
  std::string host_matcher;
  std::string tls;
  Strings claims;
  Strings protocols;
  std::vector<ReferenceRow> references;
  std::vector<CreationRow> creates;
  std::vector<MetadataRow> metadata;
  std::vector<ImageRow> images;
  std::vector<RestrictionRow> restrictions;
  std::vector<SelectionRow> selects;
  std::optional<AutoscalerRow> autoscaler;
  std::optional<ListenersRow> listeners;
  std::optional<PolicyRow> policy;
  std::optional<ScrapeRow> scrapes;
  std::optional<SidecarRow> sidecar;
};

struct Ecosystem {
  std::string name;
  std::vector<KindRow> kinds;
};

}  // namespace risk
