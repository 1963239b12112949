#pragma once

#include <memory>

#include "design.hpp"
#include "parproof/position.hpp"

namespace parproof::kami {

constexpr Abilities kami_abilities = {Ability::packed, Ability::bounded, Ability::guided,
                                      Ability::pruned, Ability::covering};
constexpr Abilities flood_abilities = {Ability::packed,   Ability::bounded, Ability::guided,
                                       Ability::refuting, Ability::pruned,  Ability::covering};

/// The start of a level of either game, in the narrowest form that holds its regions.
std::unique_ptr<Position> start_of(const std::shared_ptr<const Design>& design);

}  // namespace parproof::kami
