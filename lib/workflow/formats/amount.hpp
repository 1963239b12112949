#pragma once

#include <string>

#include "parproof/result.hpp"
#include "parproof/text.hpp"

namespace parproof::workflow {

/// `6 moves`, or `cost 6`.
inline std::string amount_text(Objective objective, int amount) {
  return objective == Objective::least_cost ? "cost " + std::to_string(amount)
                                            : counted(amount, "move");
}

}  // namespace parproof::workflow
