#pragma once

#include <string>

#include "design.hpp"
#include "parproof/random.hpp"

namespace parproof::kami {

/// The file of a small random level.
std::string sample_file(Game game, Random& random);

}  // namespace parproof::kami
