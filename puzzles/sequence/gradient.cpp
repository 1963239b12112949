#include "gradient.hpp"

#include <algorithm>
#include <cmath>

namespace parproof::sequence {

Colour Gradient::at(int number, int count) const {
  const double phases = 3.0 * number / count;
  const auto peaking_at = [&](int peak) {
    const double share = std::max(0.0, 1 - std::abs(phases - peak));
    return static_cast<std::uint8_t>(std::lround(low + ((high - low) * share)));
  };
  return {peaking_at(1), peaking_at(2), peaking_at(3)};
}

}  // namespace parproof::sequence
