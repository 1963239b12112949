#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <vector>

namespace parproof::kami {

/// Red, green and blue, from 0 to 255.
using Rgb = std::array<double, 3>;

struct Image {
  int width = 0;
  int height = 0;
  /// Three bytes a pixel, row by row.
  std::vector<std::uint8_t> bytes{};

  /// The pixel that holds a point, or the nearest one.
  [[nodiscard]] Rgb at(double x, double y) const;
};

/// Whether a file starts like a picture, in a format that can be decoded or in another common one.
bool is_picture(std::string_view head);

/// Decodes a PNG or a JPEG. Throws `InputError`, for a huge one before any pixel is decoded.
Image decode_picture(std::string_view bytes);

}  // namespace parproof::kami
