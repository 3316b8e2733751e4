#pragma once

#include <optional>
#include <string>
#include <vector>

#include "analyzer/kube/schema/schema.h"
#include "analyzer/yaml/node.h"

namespace risk {

/// A value that does not fit the type of its field, or a field that a version does not have.
struct SchemaFault {
  bool unknown = false;
  Node at;
  std::string path;
  std::string key;               ///< Of an unknown field.
  Schema parent;                 ///< The structure that lacks an unknown field.
  std::optional<Schema> schema;  ///< Of the field, if any version has it.
};

bool has_type(const Node& value, const Schema& schema);

/// What the object shares with `known`, an earlier form of it, is skipped.
std::vector<SchemaFault> schema_faults(const Node& object, const Schema& schema,
                                       const KubeVersion& version, const Node& known = {});
/// By the tables alone, so that of a custom resource only the metadata is checked.
std::vector<SchemaFault> schema_faults(const Node& object, const KubeVersion& version,
                                       const Node& known = {});

}  // namespace risk
