#pragma once

#include "analyzer/diff/fields.h"

namespace risk {

/// For the key of a label or an annotation.
bool is_version_key(std::string_view key);
bool is_checksum_key(std::string_view key);

/// Whether people need not read the change: version labels, checksums, CRD descriptions.
bool is_noise(const Id& id, const FieldChange& change, const Extensions& extensions);

/// Whether two texts differ only in spacing, quotes, comments and the order of their lines.
bool differs_only_in_form(std::string_view before, std::string_view after);

}  // namespace risk
