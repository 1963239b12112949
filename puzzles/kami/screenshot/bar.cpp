#include "screenshot/bar.hpp"

#include <algorithm>
#include <cmath>

#include "screenshot/patch.hpp"

// Lengths are in widths of the screen, unless they are whole numbers of pixels.

namespace parproof::kami {
namespace {

struct ButtonLayout {
  /// Where the first line between buttons runs, and where the palette begins.
  double line;
  double palette;
};

constexpr std::array<ButtonLayout, 2> button_layouts = {{{0.1, 0.4}, {0.149, 0.3}}};
/// The system's own bar may hide the rest.
constexpr double least_bar_height = 0.045;
/// The chosen swatch has its top right corner folded, by so much at most.
constexpr double fold_size = 0.075;
constexpr int most_swatches = 10;

/// Whether a row of pixels has a light line between two dark buttons.
bool crosses_buttons(const Image& image, double line, int y) {
  const auto shade = [&](double x) { return brightness(image.at(x, y)); };
  const double middle = line * image.width;
  const double reach = 1 + (0.004 * image.width);
  const double sides = std::max(shade(middle - (2.5 * reach)), shade(middle + (2.5 * reach)));
  double lightest = 0;
  for (auto x = static_cast<int>(middle - reach); x <= middle + reach; ++x)
    lightest = std::max(lightest, shade(x));
  return sides < 60 && lightest > sides + 30;
}

/// Whether a row of pixels has the first Kami's buttons, at their left edges.
bool crosses_browns(const Image& image, int y) {
  double before = 0;
  for (const double x : {0.548, 0.779, 0.891}) {
    const Rgb brown = image.at(x * image.width, y);
    const auto [red, green, blue] = brown;
    if (red < green + 20 || red < blue + 20 || red > 200 || brightness(brown) < before + 10)
      return false;
    before = brightness(brown);
  }
  return true;
}

/// The first row of the lowest long run of rows that pass a test, and the row after it.
std::optional<std::pair<int, int>> bar_rows(const Image& image, const auto& is_in_bar) {
  const int most_gap = 3 + (image.width / 100);  // For the line between two rows of buttons.
  int top = 0;
  int bottom = 0;
  for (int y = image.height - 1; y > image.height / 2; --y) {
    if (is_in_bar(y)) {
      if (top - y > most_gap || bottom == 0) bottom = y + 1;
      top = y;
    } else if (top - y >= most_gap && bottom - top > least_bar_height * image.width) {
      return std::pair(top, bottom);
    }
  }
  return std::nullopt;
}

/// The fewest equal swatches that are each of one colour, but for one folded corner. Only the top
/// of the bar is looked at, since the system's own bar may lie over the rest.
std::vector<Rgb> swatches_in(const Image& image, double left, double right, int top) {
  constexpr int strips = 8;
  constexpr double most_unevenness = 24;
  const double high = top + (0.015 * image.width);
  const double low = top + (least_bar_height * image.width);
  for (int count = 1; count <= most_swatches; ++count) {
    const double strip = (right - left) * image.width / (count * (strips + 2));
    const int unfolded = std::clamp(
        strips + 1 - static_cast<int>(std::ceil(fold_size * image.width / strip)), 1, strips);
    std::vector<Rgb> swatches;
    int faults = 0;
    for (int swatch = 0; swatch < count; ++swatch) {
      std::vector<Rgb> colours(strips);
      for (int index = 0; index < strips; ++index) {
        const double x = (left * image.width) + (strip * ((swatch * (strips + 2)) + index + 1));
        colours[index] = patch_at(image, lattice({x, high}, {x + strip, low}, 7)).colour;
      }
      swatches.push_back(median_of({colours.begin(), colours.begin() + unfolded}));
      const auto first_odd = std::ranges::find_if(colours, [&](const Rgb& colour) {
        return distance_between(colour, swatches.back()) > most_unevenness;
      });
      if (first_odd != colours.end()) faults += first_odd - colours.begin() < unfolded ? 2 : 1;
    }
    if (faults <= 1) return swatches;
  }
  return {};
}

}  // namespace

std::optional<Bar> find_triangles_bar(const Image& image) {
  std::optional<Bar> best;
  int tallest = 0;  // A digit on a button can look like a short line.
  for (const ButtonLayout& layout : button_layouts) {
    const auto rows =
        bar_rows(image, [&](int y) { return crosses_buttons(image, layout.line, y); });
    if (!rows || rows->second - rows->first < tallest) continue;
    Bar bar{rows->first, swatches_in(image, layout.palette, 1, rows->first)};
    if (bar.swatches.size() < 2) continue;
    tallest = rows->second - rows->first;
    best = std::move(bar);
  }
  return best;
}

std::optional<Bar> find_squares_bar(const Image& image) {
  constexpr double palette_end = 0.535;
  const auto rows = bar_rows(image, [&](int y) { return crosses_browns(image, y); });
  if (!rows) return std::nullopt;
  Bar bar{rows->first, swatches_in(image, 0, palette_end, rows->first)};
  return bar.swatches.size() > 1 ? std::optional(bar) : std::nullopt;
}

}  // namespace parproof::kami
