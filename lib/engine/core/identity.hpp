#pragma once

#include <span>
#include <string>
#include <string_view>

#include "parproof/pattern.hpp"
#include "parproof/position.hpp"

// What keys all that is kept between runs for this build alone: the build, the rules, and a state's
// key. Checkpoints outlive builds, so they have a fingerprint of their own
// (search/layered/storage).

namespace parproof::detail {

/// `rules` tells a level from all others, and `moves` have led from its start to `start`.
std::string problem_identity(std::string_view rules, const Position& start,
                             std::span<const std::string> moves);

/// A pattern is a problem too: its name stands for its rules, and it starts from its goal.
std::string problem_identity(const Pattern& pattern);

}  // namespace parproof::detail
