#pragma once

#include "analyzer/kube/crd/schema.h"

namespace risk::crd_schema {

/// Checks a value that is already pruned and defaulted, but for the schema's CEL rules.
/// What equals its counterpart in `excused` passes: that is how an update is ratcheted.
Faults validate(const Node& value, const Node& schema, const Node& excused = {});

/// What stops a server-side apply before validation, ratcheted or not: undeclared fields, values of
/// the wrong shape, and list items that cannot be told apart.
Faults untypable(const Node& value, const Node& schema, bool prunes);

}  // namespace risk::crd_schema
