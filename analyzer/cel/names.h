#pragma once

#include <string>
#include <string_view>

namespace risk::cel {

bool is_reserved(std::string_view word);

/// The field of a record that a name stands for: "max-age" for `max__dash__age`, and "namespace"
/// for `__namespace__`.
std::string unescape_field(std::string_view name);

}  // namespace risk::cel
