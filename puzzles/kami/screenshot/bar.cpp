#include "screenshot/bar.hpp"

#include <algorithm>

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
constexpr double least_bar_height = 0.1;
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

/// The first row of the lowest long run of such rows, and the row after it.
std::optional<std::pair<int, int>> button_rows(const Image& image, double line) {
  const int most_gap = 3 + (image.width / 100);  // For the line between two rows of buttons.
  int top = 0;
  int bottom = 0;
  for (int y = image.height - 1; y > image.height / 2; --y) {
    if (crosses_buttons(image, line, y)) {
      if (top - y > most_gap || bottom == 0) bottom = y + 1;
      top = y;
    } else if (top - y >= most_gap && bottom - top > least_bar_height * image.width) {
      return std::pair(top, bottom);
    }
  }
  return std::nullopt;
}

/// The fewest equal swatches that are each of one colour. Only their lower halves are looked at,
/// since the chosen one has a folded corner.
std::vector<Rgb> swatches_in(const Image& image, Point corner, Point opposite) {
  constexpr int strips = 8;
  const double high = (corner.y + opposite.y) / 2;
  const double low = (corner.y + (9 * opposite.y)) / 10;
  for (int count = 1; count <= most_swatches; ++count) {
    const double strip = (opposite.x - corner.x) / (count * (strips + 2));
    std::vector<Rgb> swatches;
    double worst = 0;
    for (int swatch = 0; swatch < count; ++swatch) {
      std::vector<Rgb> colours(strips);
      for (int index = 0; index < strips; ++index) {
        const double left = corner.x + (strip * ((swatch * (strips + 2)) + index + 1));
        colours[index] = patch_at(image, lattice({left, high}, {left + strip, low}, 7)).colour;
      }
      swatches.push_back(median_of(colours));
      for (const Rgb& colour : colours)
        worst = std::max(worst, distance_between(colour, swatches.back()));
    }
    if (worst < 20) return swatches;
  }
  return {};
}

}  // namespace

std::optional<Bar> find_bar(const Image& image) {
  for (const auto& [line, palette] : button_layouts) {
    const auto rows = button_rows(image, line);
    if (!rows) continue;
    const Point corner{palette * image.width, 1.0 * rows->first};
    Bar bar{rows->first, swatches_in(image, corner, {1.0 * image.width, 1.0 * rows->second})};
    if (bar.swatches.size() > 1) return bar;
  }
  return std::nullopt;
}

}  // namespace parproof::kami
