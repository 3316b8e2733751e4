#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace risk {

/// Keyed anew in each process, so input cannot be built to collide. Never print or order by it.
std::uint64_t keyed_hash(std::string_view bytes, std::uint64_t previous = 0);

/// Sixteen hexadecimal digits that are the same in every run.
std::string stable_digest(std::string_view bytes);

}  // namespace risk
