#pragma once

#include "parproof/random.hpp"
#include "rules.hpp"

namespace parproof::dice {

/// A level of at most eight cells with random rules. Its start is the goal after a few swipes or,
/// now and then, shuffled, which may leave it unsolvable.
Design sample_design(Random& random);

}  // namespace parproof::dice
