#pragma once

#include "parproof/picture.hpp"

namespace parproof::sequence {

/// Colours in three equal phases. All channels start `low`; red rises to `high`, then falls while
/// green rises, and then green falls while blue rises.
struct Gradient {
  std::uint8_t low = 0x20;
  std::uint8_t high = 0xE0;

  /// For `number` from 1 to `count`.
  [[nodiscard]] Colour at(int number, int count) const;
};

}  // namespace parproof::sequence
