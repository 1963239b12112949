#pragma once

#include <png.h>

#include <array>
#include <cmath>
#include <cstdio>
#include <functional>
#include <string>
#include <vector>

// It needs <cstdio> first.
#include <jpeglib.h>

#include "parproof/random.hpp"

// Paints pictures that are laid out like the games' screens.

namespace parproof::tests {

using Paint = std::array<double, 3>;

struct Canvas {
  Canvas(int columns, int rows, const std::function<Paint(double x, double y)>& paint)
      : width(columns), height(rows) {
    for (int pixel = 0; pixel < width * height; ++pixel) {
      const int row = pixel / width;
      for (const double value : paint((pixel % width) + 0.5, row + 0.5)) {
        bytes.push_back(static_cast<unsigned char>(std::fmin(255, std::fmax(0, value))));
      }
    }
  }

  [[nodiscard]] std::string png() const {
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = width;
    image.height = height;
    image.format = PNG_FORMAT_RGB;
    image.flags = PNG_IMAGE_FLAG_FAST;
    png_alloc_size_t size = 2 * bytes.size() + 1000;
    std::string file(size, 0);
    png_image_write_to_memory(&image, file.data(), &size, 0, bytes.data(), 0, nullptr);
    return file.substr(0, size);
  }

  [[nodiscard]] std::string jpeg() {
    jpeg_error_mgr errors{};
    jpeg_compress_struct state{};
    state.err = jpeg_std_error(&errors);
    jpeg_create_compress(&state);
    std::string file(2 * bytes.size() + 1000, 0);
    auto* room = reinterpret_cast<unsigned char*>(file.data());
    std::size_t size = file.size();
    jpeg_mem_dest(&state, &room, &size);
    state.image_width = width;
    state.image_height = height;
    state.input_components = 3;
    state.in_color_space = JCS_RGB;
    jpeg_set_defaults(&state);
    jpeg_set_quality(&state, 85, TRUE);
    jpeg_start_compress(&state, TRUE);
    for (int y = 0; y < height; ++y) {
      JSAMPROW row = &bytes[3 * width * y];
      jpeg_write_scanlines(&state, &row, 1);
    }
    jpeg_finish_compress(&state);
    jpeg_destroy_compress(&state);
    return file.substr(0, size);
  }

  int width;
  int height;
  std::vector<unsigned char> bytes;
};

/// By the digits `0` to `3` in a board. A `?` is half way between the first two.
inline Paint paper_paint(char cell, double gain, double light, Random& grain) {
  constexpr std::array<Paint, 5> papers = {
      {{190, 50, 50}, {190, 110, 50}, {25, 85, 105}, {215, 200, 170}, {190, 77, 50}}};
  Paint paint = papers[cell == '?' ? 4 : cell - '0'];
  const int fibre = grain.between(-6, 6);
  for (double& value : paint) value = (value * gain) + light + fibre;
  return paint;
}

/// `cells` has 29 rows of 10.
inline Canvas triangle_screen(const std::string& cells, bool tall) {
  const int width = 400;
  const double top = tall ? 45 : 0;
  const double bar = top + (width * (tall ? 1.629 : 1.612));
  const double bar_height = tall ? 126 : 66;
  const double palette = tall ? 120 : 160;
  Random grain(1);
  return {
      width, tall ? 866 : 711, [&](double x, double y) {
        const Paint background = {238 - (x / 20), 222 + (y / 50), 212 + (x / 20)};
        if (y < top || y >= bar + bar_height) return background;
        if (y >= bar && x >= palette) {
          return paper_paint(static_cast<char>('0' + (4 * (x - palette) / (width - palette))), 0.93,
                             0, grain);
        }
        if (y >= bar)
          return std::fmod(x + 1, tall ? 60 : 40) < 1 ? Paint{230, 230, 230} : Paint{34, 26, 12};
        const int column = static_cast<int>(x / 40);
        const double across = (x / 40) - column;
        const double down = 28 * (y - top) / (bar - top);
        int row = static_cast<int>(down);
        if (down - row > ((row + column) % 2 == 0 ? 1 - across : across)) ++row;
        const char cell = cells[(10 * row) + column];
        return cell == '.' ? background
                           : paper_paint(cell, 0.9 + (0.05 * ((row + (3 * column)) % 5)), 0, grain);
      }};
}

/// `cells` has 160, and a lamp shines on one corner.
inline Canvas square_screen(const std::string& cells, int columns) {
  constexpr int side = 24;
  Random grain(1);
  return {side * columns, side * 160 / columns, [&](double x, double y) {
            const char cell =
                cells[(static_cast<int>(y / side) * columns) + static_cast<int>(x / side)];
            return paper_paint(
                cell, 0.8, 75 * std::exp(-std::pow(std::hypot(x - 200, y - 40) / 220, 2)), grain);
          }};
}

}  // namespace parproof::tests
