#pragma once

#include <cstdint>

#include "analyzer/cel/syntax.h"

// Cost, in the API server's units.
namespace risk::cel {

constexpr std::uint64_t list_literal_cost = 10;
constexpr std::uint64_t map_literal_cost = 30;

/// What one round of a macro costs beside its filter and its body.
std::uint64_t round_cost(Macro macro);

/// What a call is charged as it runs: about the API server's price, and more where we do more work.
std::uint64_t actual_cost(const Overload& overload, Arguments arguments);

/// The API server's estimate of the worst case, for a checked expression whose variables all have
/// the type `root`. For the few functions that we do not price, it is lower than the server's.
std::uint64_t estimated_cost(const Expression& expression, const Type& root);

/// These stop at the largest number.
std::uint64_t cost_sum(std::uint64_t a, std::uint64_t b);
std::uint64_t cost_product(std::uint64_t a, std::uint64_t b);

}  // namespace risk::cel
