#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "analyzer/model/world.h"

namespace risk {

struct Variable {
  Node value;  ///< Missing if the inputs do not show it. Sealed if it comes from a Secret.
  Node at;     ///< The item of `env` or `envFrom` that sets it.
  std::optional<Id> source;   ///< The ConfigMap or Secret that holds the value.
  std::string key;            ///< Its key there.
  bool may_be_unset = false;  ///< It is optional, and the inputs do not show its source.
};

/// The variables that a container starts with, from `env` and `envFrom` together.
struct Environment {
  std::map<std::string, Variable> variables;
  std::vector<Id> unseen;  ///< Sources of `envFrom` whose keys the inputs do not show.
};

Environment environment_of(const World& world, const Workload& workload, const Node& container);

/// A flag or a variable with a plain value: the two ways in which charts configure a program.
struct Parameter {
  std::string name;  ///< As written: "--data-dir" or "DATA_DIR".
  std::string value;
  Node at;
};

std::vector<Parameter> parameters_of(const World& world, const Workload& workload,
                                     const Node& container);

/// A ConfigMap or Secret as a volume shows it, alone or among other projected sources.
struct Projection {
  Id source;
  Node at;  ///< Holds its `items`, if it has any.
};

std::vector<Projection> projections_of(const Workload& workload, const Node& volume);

/// Keys of a ConfigMap or Secret that a container reads as files.
struct MountedFiles {
  Id source;
  Strings keys;  ///< Empty for all of them.
  std::string path;
  bool refreshed = true;  ///< The kubelet never updates a mount with a subPath.

  bool includes(std::string_view key) const;
};

std::vector<MountedFiles> mounted_files(const Workload& workload, const Node& container);
/// The text of the files that a container reads from ConfigMaps.
std::vector<std::string_view> mounted_texts(const World& world, const Workload& workload,
                                            const Node& container);

}  // namespace risk
