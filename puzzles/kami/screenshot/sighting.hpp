#pragma once

#include <optional>
#include <string>
#include <vector>

#include "design.hpp"
#include "screenshot/image.hpp"

namespace parproof::kami {

/// A board as it was seen in a picture.
struct Sighting {
  struct Cell {
    /// One of the papers, or `blank`.
    int paper = blank;
    /// What else it may be, where the picture leaves doubt. The same again if nothing else fits.
    std::optional<int> rival{};
    /// Its paper is then only a guess.
    bool is_hidden = false;
  };

  Form form = Form::squares;
  int columns = 0;
  std::vector<Rgb> papers{};
  std::vector<Cell> cells{};
};

// These give nothing for a picture that is not laid out like their game, and throw `InputError`
// for one that is, but shows no board.

/// A whole screen of Kami 2. A system bar over its board is taken off the picture.
std::optional<Sighting> sight_triangles(Image& image);

/// A whole screen of the first Kami, or its board with nothing around it.
std::optional<Sighting> sight_squares(const Image& image);

/// Throws `InputError`.
[[noreturn]] void refuse_picture(const std::string& reason);

}  // namespace parproof::kami
