#pragma once

#include <cstdint>
#include <optional>

#include "analyzer/cel/type.h"
#include "analyzer/yaml/node.h"

namespace risk::crd_schema {

/// The type of `self` at a place of a CRD's schema, with the bounds that the estimate of cost uses.
/// Nothing if the schema gives none. It points into `openapi`. `minor` is that of the libraries.
std::optional<cel::Type> rule_type(const Node& openapi, bool is_resource, int minor);

/// How many values of this schema fit into one request.
std::uint64_t most_in_a_request(const Node& openapi);

}  // namespace risk::crd_schema
