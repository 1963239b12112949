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

  /// Lays a grey over a rectangle, with this share of what was there showing through.
  void cover(int left, int top, int right, int bottom, double grey, double through = 0) {
    for (int y = top; y < bottom; ++y) {
      for (int byte = 3 * ((y * width) + left); byte < 3 * ((y * width) + right); ++byte)
        bytes[byte] = static_cast<unsigned char>(std::lerp(grey, bytes[byte], through));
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

/// `cells` has 29 rows of 10. So many pixels are cut off each side of the board, which is 400 wide,
/// and a lamp adds `light` in the top right corner.
inline Canvas triangle_screen(const std::string& cells, bool tall, int cut = 0, double light = 0) {
  const int width = 400 - (2 * cut);
  const double top = tall ? 45 : 0;
  const double bar = top + (400 * (tall ? 1.629 : 1.612));
  const double bar_height = tall ? 126 : 66;
  const double palette = width * (tall ? 0.3 : 0.4);
  Random grain(1);
  return {width, tall ? 866 : 711, [&](double x, double y) {
            const Paint background = {238 - (x / 20), 222 + (y / 50), 212 + (x / 20)};
            if (y < top || y >= bar + bar_height) return background;
            if (y >= bar && x >= palette) {
              return paper_paint(static_cast<char>('0' + (4 * (x - palette) / (width - palette))),
                                 0.93, 0, grain);
            }
            if (y >= bar)
              return std::fmod(x + 1, palette / (tall ? 2 : 4)) < 1 ? Paint{230, 230, 230}
                                                                    : Paint{34, 26, 12};
            const int column = static_cast<int>((x + cut) / 40);
            const double across = ((x + cut) / 40) - column;
            const double down = 28 * (y - top) / (bar - top);
            int row = static_cast<int>(down);
            if (down - row > ((row + column) % 2 == 0 ? 1 - across : across)) ++row;
            const char cell = cells[(10 * row) + column];
            return cell == '.'
                       ? background
                       : paper_paint(cell, 0.9 + (0.05 * ((row + (3 * column)) % 5)),
                                     light * std::exp(-std::hypot(x - width, y) / 200), grain);
          }};
}

/// `cells` has 160, and a lamp shines on one corner. An upright board may have its bar below it.
inline Canvas square_screen(const std::string& cells, int columns, bool with_bar = false) {
  constexpr int side = 24;
  constexpr std::array<Paint, 4> buttons = {
      {{80, 34, 38}, {85, 42, 30}, {118, 56, 48}, {152, 83, 62}}};
  const int height = side * 160 / columns;
  Random grain(1);
  return {side * columns, height + (with_bar ? 42 : 0), [&](double x, double y) {
            const double share = x / (side * columns) / 0.535;
            if (y > height && share < 1)
              return paper_paint(static_cast<char>('0' + (4 * share)), 0.8, 15, grain);
            if (y > height) return buttons.at(static_cast<std::size_t>((share - 1) * 4.6));
            const char cell =
                cells[(static_cast<int>(y / side) * columns) + static_cast<int>(x / side)];
            return paper_paint(
                cell, 0.8, 75 * std::exp(-std::pow(std::hypot(x - 200, y - 40) / 220, 2)), grain);
          }};
}

}  // namespace parproof::tests
