#pragma once

#include <cstddef>

#include "search/proof.hpp"

namespace parproof::detail {

/// Stores about `states` states around the proof's solution and offers the shortest way through
/// them, again and again while that helps.
void shorten_solution(Proof& proof, std::size_t states);

}  // namespace parproof::detail
