#pragma once

#include <optional>
#include <vector>

#include "screenshot/image.hpp"

namespace parproof::kami {

/// The bar under a Kami 2 board: dark buttons with thin light lines between them, four in a row or
/// two by two, and then the palette in equal swatches.
struct Bar {
  int top = 0;
  std::vector<Rgb> swatches;
};

std::optional<Bar> find_bar(const Image& image);

}  // namespace parproof::kami
