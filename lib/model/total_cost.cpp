#include "parproof/detail/total_cost.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"

namespace parproof::detail {

void reject_negative_cost(MoveCost cost) {
  throw ContractError(fmt::format("a move costs {}, but no cost may be negative",
                                  std::min(cost.first, cost.second)));
}

void reject_overflow() {
  throw ContractError(fmt::format("the costs add up to {} or more; use a larger unit", INT_MAX));
}

}  // namespace parproof::detail
