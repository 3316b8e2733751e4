#pragma once

#include <optional>

#include "analyzer/model/upgrade.h"
#include "analyzer/redact/shown_fields.h"

namespace risk {

/// Sets what the upgrade does to each object of the release, in the order of kinds and names. With
/// a `context`, it adds the objects that come and go, and the diffs of the others.
void list_changes(const Upgrade& upgrade, const FieldFilter& filter,
                  std::optional<std::size_t> context, report::Release& release);

}  // namespace risk
