#include "screenshot/triangle_grid.hpp"

#include <algorithm>
#include <cmath>
#include <span>

#include "design.hpp"

namespace parproof::kami {
namespace {

/// How much the colour changes on a way round each triangle, just inside its edges.
double unevenness(const Image& image, const TriangleGrid& grid) {
  constexpr std::array<Point, 6> ring = {
      {{0.05, -0.6}, {0.25, -0.66}, {0.7, -0.21}, {0.7, 0.21}, {0.25, 0.66}, {0.05, 0.6}}};
  constexpr double most_change = 50;  // So that writing on the picture counts for little.
  double sum = 0;
  int count = 0;
  for (int cell = 0; cell < TriangleGrid::rows * TriangleGrid::columns; ++cell) {
    const Point middle = grid.point_in(cell, 1.0 / 3, 0);
    if (middle.x < 0 || middle.x >= image.width || middle.y <= grid.top + 1 ||
        middle.y >= grid.bottom - 1)
      continue;
    const Rgb colour = image.at(middle.x, middle.y);
    for (const auto [across, along] : ring) {
      const auto [x, y] = grid.point_in(cell, across, along);
      sum += std::min(most_change, distance_between(image.at(x, y), colour));
      ++count;
    }
  }
  return sum / count;
}

/// Colours along a row of pixels, each a mean that is rid of the paper's grain.
std::vector<Rgb> colours_along(const Image& image, int y) {
  constexpr int stretches = 50;
  const int length = image.width / stretches;
  std::vector<Rgb> colours(stretches);
  for (int x = 0; x < stretches * length; ++x) {
    const Rgb pixel = image.at(x, y);
    for (std::size_t channel = 0; channel < pixel.size(); ++channel)
      colours[x / length][channel] += pixel[channel] / length;
  }
  return colours;
}

constexpr int edge_reach = 2;

/// Triangles have no level edges, so one across most of the board is the end of a system bar.
std::optional<int> find_level_edge(const Image& image, const TriangleGrid& grid) {
  std::optional<int> edge;
  double sharpest = 16;
  for (auto y = static_cast<int>(grid.top + (0.3 * grid.half_side())) + edge_reach;
       y < grid.top + (2.5 * grid.half_side()); ++y) {
    const std::vector<Rgb> above = colours_along(image, y - edge_reach);
    const std::vector<Rgb> below = colours_along(image, y + edge_reach);
    std::vector<double> changes(above.size());
    std::ranges::transform(above, below, changes.begin(), distance_between);
    if (const double change = quantile(changes, 0.4); change > sharpest) {
      sharpest = change;
      edge = y;
    }
  }
  return edge;
}

/// A translucent grey, which makes each value `slope * value + offset`.
struct Veil {
  double slope = 0;
  double offset = 0;
};

/// By least squares, dropping the worst pairs, since the paper itself changes here and there.
/// Nothing for an opaque bar.
std::optional<Veil> fit_veil(const std::vector<Rgb>& veiled, const std::vector<Rgb>& plain) {
  std::vector<Point> pairs;
  for (std::size_t index = 0; index < 3 * plain.size(); ++index)
    pairs.push_back({plain[index / 3][index % 3], veiled[index / 3][index % 3]});
  const auto mean = [&](const auto& term) {
    double sum = 0;
    for (const Point pair : pairs) sum += term(pair);
    return sum / static_cast<double>(pairs.size());
  };
  Veil veil;
  const auto misfit = [&](Point pair) {
    return std::abs(pair.y - veil.offset - (veil.slope * pair.x));
  };
  for (int round = 0; round < 3; ++round) {
    const double x = mean([](Point pair) { return pair.x; });
    const double y = mean([](Point pair) { return pair.y; });
    veil.slope = mean([&](Point pair) { return (pair.x - x) * (pair.y - y); }) /
                 (1 + mean([&](Point pair) { return (pair.x - x) * (pair.x - x); }));
    veil.offset = y - (veil.slope * x);
    std::ranges::sort(pairs, {}, misfit);
    pairs.resize(pairs.size() * 7 / 8);
  }
  return veil.slope > 0.25 && mean(misfit) < 8 * veil.slope ? std::optional(veil) : std::nullopt;
}

}  // namespace

Point TriangleGrid::point_in(int cell, double x, double y) const {
  const int row = cell / columns;
  const int column = cell % columns;
  return {left() + ((column + (points_right(row, column) ? x : 1 - x)) * column_width),
          top + ((row + y) * half_side())};
}

std::vector<Point> TriangleGrid::points_in(int cell) const {
  const int column = cell % columns;
  const bool is_outer = column == 0 || column == columns - 1;
  const double seen = is_outer ? std::min(1.0, 1 + (left() / column_width)) : 1;
  const bool shows_tip = points_right(cell / columns, column) == (column == 0);
  const double from = shows_tip ? 1 - seen : 0;
  const double side_margin = 0.12 * std::sqrt(seen);
  const double margin = 0.22 * (shows_tip ? seen : 1);
  const double reach = 1 - from - margin;
  const Point corner{shows_tip ? from + (0.12 * seen) : side_margin, -reach};
  const double edge = half_side() * (shows_tip && seen < 0.5 ? 0.085 : 0.12);
  std::vector<Point> points;
  for (const auto [x, y] : lattice(corner, {std::min(from + seen, 1 - margin), reach}, 20)) {
    const Point point = point_in(cell, x, y);

    if (std::abs(y) <= 1 - margin - x && point.y > visible_top + edge && point.y < bottom - edge)
      points.push_back(point);
  }
  return points;
}

std::optional<TriangleGrid> fit_grid(const Image& image, int bar_top) {
  constexpr double step = 1.0015;
  constexpr int most_steps = 190;  // To a third wider than the screen.
  std::optional<TriangleGrid> best;
  double least = HUGE_VAL;
  // The board's height for its width differs a little from phone to phone.
  for (const double height : {1.612, 1.629}) {
    for (int steps = 0; steps <= most_steps; ++steps) {
      const double width = image.width * std::pow(step, steps);
      const double top = bar_top - (height * width);
      if (top < -0.02 * image.width) break;
      const TriangleGrid grid{1.0 * image.width, width / TriangleGrid::columns, top, 1.0 * bar_top,
                              std::max(0.0, top)};
      // A board that just fits is the usual one.
      const double score = unevenness(image, grid) * (steps == 0 ? 0.97 : 1);
      if (score >= least) continue;
      least = score;
      best = grid;
    }
  }
  return best;
}

void uncover_top(Image& image, TriangleGrid& grid) {
  const std::optional<int> edge = find_level_edge(image, grid);
  if (!edge) return;
  const std::optional<Veil> veil = fit_veil(colours_along(image, *edge - edge_reach - 1),
                                            colours_along(image, *edge + edge_reach + 1));
  if (!veil) {
    grid.visible_top = *edge + edge_reach;
    return;
  }
  for (std::uint8_t& value : std::span(image.bytes).first(std::size_t{3} * image.width * *edge))
    value = static_cast<std::uint8_t>(std::clamp((value - veil->offset) / veil->slope, 0.0, 255.0));
}

}  // namespace parproof::kami
