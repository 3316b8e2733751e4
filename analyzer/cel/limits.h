#pragma once

#include <cstddef>
#include <cstdint>

// Past any of these an expression is unknown, and never true or false. docs/cel.md lists them.
namespace risk::cel::limits {

constexpr std::size_t expression_bytes = 100'000;
constexpr std::size_t expression_depth = 200;
constexpr std::size_t type_size = 1'000;
constexpr std::size_t check_steps = 2'000'000;
constexpr std::size_t value_depth = 500;
constexpr std::uint64_t value_weight = 16'000'000;
/// In the API server's units, and as high as its own limits.
constexpr std::uint64_t expression_cost = 1'000'000;
constexpr std::uint64_t object_cost = 10'000'000;

}  // namespace risk::cel::limits
