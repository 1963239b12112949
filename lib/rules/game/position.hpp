#pragma once

#include <memory>

#include "parproof/position.hpp"
#include "protocol/pool.hpp"

namespace parproof::rules {

std::unique_ptr<Position> position_in(std::shared_ptr<Pool> pool, std::string state, Facts facts);

}  // namespace parproof::rules
