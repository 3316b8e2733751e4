#pragma once

#include <cstddef>

#include "analyzer/base/text.h"

// What one input file may hold. Each is far above anything real; docs/local-use.md lists them.
namespace risk::limits {

constexpr std::size_t mebibyte = std::size_t{1} << 20;

constexpr std::size_t file_bytes = 256 * mebibyte;
constexpr std::size_t depth = 200;
constexpr std::size_t alias_bytes = 64 * mebibyte;   ///< What its aliases expand to.
constexpr std::size_t objects = 100'000;             ///< Also the items of one list.
constexpr std::size_t chart_bytes = 100 * mebibyte;  ///< Unpacked, with its subcharts.

inline std::string too_deep() { return say("nested deeper than the limit of {} levels", depth); }
inline std::string too_many_objects() { return say("more than the limit of {} objects", objects); }

}  // namespace risk::limits
