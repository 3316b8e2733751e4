#pragma once

#include <optional>
#include <string_view>

namespace risk {

/// Whether objects of a built-in or widely used kind have no namespace; nothing for other kinds.
std::optional<bool> is_cluster_wide(std::string_view group, std::string_view kind);

}  // namespace risk
