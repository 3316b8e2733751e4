#pragma once

#include <string_view>

// A pattern reads `Kind/name` or `Kind/namespace/name`, and each part is a glob. `*` is any object.
namespace risk {

bool is_object_pattern(std::string_view pattern);

bool object_matches(std::string_view pattern, std::string_view kind, std::string_view ns,
                    std::string_view name);

}  // namespace risk
