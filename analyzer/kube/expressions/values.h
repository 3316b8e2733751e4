#pragma once

#include "analyzer/cel/value.h"
#include "analyzer/kube/schema/schema.h"
#include "analyzer/yaml/node.h"

// Trees as CEL expressions see them.
namespace risk {

/// Which texts an expression may read. The others are unknown to it.
struct Sight {
  /// Whether a text only stands in for the real one.
  bool (*is_stand_in)(std::string_view text) = nullptr;
  /// A result that may be printed must not rest on secrets.
  bool shows_secrets = true;

  bool hides(const Node& scalar) const;
  Sight without_secrets() const { return {is_stand_in, false}; }
};

/// As its JSON reads.
cel::Value plain_value(const Node& tree, const Sight& sight);

/// As a rule of a CRD sees a place that the CRD describes.
cel::Value typed_value(const Node& tree, const Schema& schema, const Sight& sight);

}  // namespace risk
