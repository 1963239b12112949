#pragma once

#include <optional>
#include <vector>

#include "screenshot/image.hpp"

namespace parproof::kami {

/// What stands under a board: buttons, and the palette in equal swatches.
struct Bar {
  int top = 0;
  std::vector<Rgb> swatches;
};

/// Kami 2 has dark buttons on the left, with thin light lines between them, four in a row or two by
/// two.
std::optional<Bar> find_triangles_bar(const Image& image);

/// The first Kami has four buttons on the right, in browns that get lighter.
std::optional<Bar> find_squares_bar(const Image& image);

}  // namespace parproof::kami
