#include "screenshot/orientation.hpp"

#include <algorithm>
#include <utility>

namespace parproof::kami {
namespace {

/// From 1, for a picture that is stored upright, to 8.
std::size_t orientation_in(std::string_view segment) {
  constexpr std::string_view signature("Exif\0\0", 6);
  constexpr std::size_t orientation_tag = 0x112;
  constexpr std::size_t entry_size = 12;
  if (!segment.starts_with(signature)) return 1;
  const std::string_view tiff = segment.substr(signature.size());
  const auto number_at = [&](std::size_t offset, std::size_t size) {
    std::size_t number = 0;
    for (std::size_t byte = 0; byte < size && offset + size <= tiff.size(); ++byte)
      number = (number << 8) | (tiff[offset + (tiff[0] == 'I' ? size - 1 - byte : byte)] & 0xFF);
    return number;
  };
  const std::size_t directory = number_at(4, 4);
  for (std::size_t index = 0; index < number_at(directory, 2); ++index) {
    const std::size_t entry = directory + 2 + (index * entry_size);
    if (number_at(entry, 2) == orientation_tag) return number_at(entry + 8, 2);
  }
  return 1;
}

}  // namespace

void apply_orientation(std::string_view segment, Image& image) {
  const std::size_t orientation = orientation_in(segment);
  if (orientation < 2 || orientation > 8) return;
  const bool transposes = orientation > 4;
  const bool flips_x = orientation % 4 >= 2;
  const bool flips_y = (orientation - 1) % 4 >= 2;
  Image upright{image.width, image.height, std::vector<std::uint8_t>(image.bytes.size())};
  if (transposes) std::swap(upright.width, upright.height);
  for (int pixel = 0; pixel < image.width * image.height; ++pixel) {
    int x = pixel % image.width;
    int y = pixel / image.width;
    if (transposes) std::swap(x, y);
    if (flips_x) x = upright.width - 1 - x;
    if (flips_y) y = upright.height - 1 - y;
    std::copy_n(&image.bytes[std::size_t{3} * pixel], 3,
                &upright.bytes[std::size_t{3} * ((y * upright.width) + x)]);
  }
  image = std::move(upright);
}

}  // namespace parproof::kami
