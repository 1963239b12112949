#pragma once

#include <algorithm>
#include <climits>
#include <cstdint>

#include "parproof/puzzle.hpp"

namespace parproof::detail {

/// A sum of costs, as one number that orders them: the first cost above 32 bits of the second.
using TotalCost = std::uint64_t;

constexpr TotalCost total_of(MoveCost cost) {
  return (static_cast<TotalCost>(cost.first) << 32) | static_cast<TotalCost>(cost.second);
}
constexpr int first_of(TotalCost total) { return static_cast<int>(total >> 32); }
constexpr int second_of(TotalCost total) { return static_cast<int>(total & INT_MAX); }

/// More than any solution may cost. Sums stop here, so a search can pass over such a way.
constexpr TotalCost too_costly = total_of({INT_MAX, 0});

// These throw `ContractError`.
[[noreturn]] void reject_negative_cost(MoveCost cost);
[[noreturn]] void reject_overflow();

inline TotalCost sum_of(TotalCost total, MoveCost cost) {
  if ((cost.first | cost.second) < 0) [[unlikely]]
    reject_negative_cost(cost);
  total += total_of(cost);
  if ((total & (TotalCost{1} << 31)) != 0) [[unlikely]]
    reject_overflow();
  return std::min(total, too_costly);
}

/// For a total that is to be reported.
inline TotalCost checked(TotalCost total) {
  if (total >= too_costly) reject_overflow();
  return total;
}

}  // namespace parproof::detail
