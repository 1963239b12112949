#pragma once

#include <vector>

#include "analysis/chance/chain.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {

/// For games that last so long that rounding would show in their figures.
class Imprecise : public UsageError {
 public:
  Imprecise()
      : UsageError(
            "these games last too long for their odds to be computed to full precision; "
            "make the board easier") {}
};

struct Expectations {
  /// One for each column of the chain.
  std::vector<long double> values{};
  /// How far they are from meeting their equations. It bounds the error of a probability, and the
  /// relative error of a mean.
  double residual = 0;
};

// Both throw `Stopped` and `Imprecise`.

/// How often play is in each row, and the chance that it ends in each later column.
Expectations expected_visits(const Chain& chain, Context& context);

/// The turns from each row until the game ends or is trapped.
Expectations expected_turns(const Chain& chain, Context& context);

}  // namespace parproof::detail
