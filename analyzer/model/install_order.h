#pragma once

#include <string_view>

namespace risk {

/// Whether Helm writes objects of the first kind before those of the second.
bool kind_installs_before(std::string_view first, std::string_view second);

}  // namespace risk
