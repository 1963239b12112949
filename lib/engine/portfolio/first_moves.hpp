#pragma once

#include <functional>

#include "parproof/detail/search.hpp"

namespace parproof::detail {

/// Fills `best.top` with the first moves that lead to the best solutions, by solving the
/// position after each. Moves after which there is no solution are left out.
void rank_first_moves(const Position& position, Context& context,
                      const std::function<Result<std::string>(const Position&)>& solve,
                      Result<std::string>& best);

}  // namespace parproof::detail
