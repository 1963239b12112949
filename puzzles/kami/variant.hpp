#pragma once

#include <string>

#include "design.hpp"
#include "parproof/adapter.hpp"

namespace parproof::kami {

/// Repaints one of the model's regions, which keeps its shapes, or now and then a small patch.
std::string variant_of(Game game, const Variation& variation, Random& random);

}  // namespace parproof::kami
