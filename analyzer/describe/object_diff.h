#pragma once

#include "analyzer/kube/object.h"
#include "analyzer/redact/shown_fields.h"

namespace risk {

/// The differences between two objects as they are declared, in one layout of YAML, with `context`
/// lines around each. Lines are compared as they are and then masked, so a changed secret shows.
std::vector<report::Hunk> diff_as_yaml(const Object& before, const Object& after,
                                       const FieldFilter& filter, std::size_t context);

}  // namespace risk
