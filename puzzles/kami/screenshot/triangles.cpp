#include <algorithm>
#include <cmath>
#include <utility>

#include "screenshot/bar.hpp"
#include "screenshot/patch.hpp"
#include "screenshot/sighting.hpp"

namespace parproof::kami {
namespace {

constexpr int triangle_columns = 10;
constexpr int triangle_rows = 29;

/// The middle of a triangle. The first and last rows are cut in half by the board's edge.
std::vector<Point> triangle_points(int row, int column, double width, double top, double bottom) {
  const double half_side = (bottom - top) / (triangle_rows - 1);
  std::vector<Point> points;
  // x runs from the upright side to the tip, and y from one end of that side to the other.
  for (const auto [x, y] : lattice({0.12, -0.66}, {0.78, 0.66}, 18)) {
    const double down = top + ((row + y) * half_side);
    const double margin = 0.12 * half_side;
    if (std::abs(y) > 0.78 - x || down < top + margin || down > bottom - margin) continue;
    points.push_back(
        {(column + (points_right(row, column) ? x : 1 - x)) * width / triangle_columns, down});
  }
  return points;
}

/// The board stands on the bar. Its height differs a little from phone to phone, so the one is
/// taken at which the triangles are the most even.
std::vector<Patch> triangle_patches(const Image& image, int bottom) {
  const double step = std::max(1.0, std::round(image.width / 700.0));
  std::vector<Patch> best;
  double least = HUGE_VAL;
  for (const double height : {1.612, 1.629}) {
    const double top = bottom - (height * image.width);
    if (top < -0.02 * image.width) continue;
    std::vector<Patch> patches;
    double spread = 0;
    for (int cell = 0; cell < triangle_rows * triangle_columns; ++cell) {
      const auto points = triangle_points(cell / triangle_columns, cell % triangle_columns,
                                          image.width, top, bottom);
      spread += patches.emplace_back(patch_at(image, points, step)).spread;
    }
    if (spread >= least) continue;
    least = spread;
    best = std::move(patches);
  }
  return best;
}

/// Folds and the vignette scale a paper's three channels alike, so this compares logarithms, and
/// counts what they have in common for little. One paper stays within about 0.1 of itself.
double paper_distance(const Rgb& seen, const Rgb& paper) {
  constexpr double black_level = 25;
  Rgb ratios{};
  for (std::size_t channel = 0; channel < ratios.size(); ++channel) {
    ratios[channel] = std::log((seen[channel] + black_level) / (paper[channel] + black_level));
  }
  const double common = brightness(ratios);
  return std::hypot(distance_between(ratios, {common, common, common}), 0.35 * common);
}

/// The background is pale and smooth. Paper can be as pale, but it has grain and matches a swatch.
/// Positive for paper, and beyond 1 either way when that is clear.
double paper_evidence(const Patch& patch, double usual_grain, double distance) {
  const auto [darkest, lightest] = std::ranges::minmax(patch.colour);
  if (brightness(patch.colour) < 160 || lightest - darkest > 80) return HUGE_VAL;
  // Paper in the brightest folds is cut off at white, and loses its grain. The background never is.
  const double by_glare = lightest > 251 ? 3 : 0;
  const double by_grain = 2.5 * std::log2((patch.grain + 0.2) / ((0.36 * usual_grain) + 0.2));
  return by_grain + by_glare + std::max(-3.0, 1.2 - (30 * distance));
}

Sighting::Cell judge_triangle(const Patch& patch, const std::vector<Rgb>& papers,
                              double usual_grain) {
  std::vector<double> distances(papers.size());
  for (std::size_t paper = 0; paper < papers.size(); ++paper) {
    distances[paper] = paper_distance(patch.colour, papers[paper]);
  }
  const auto nearest = [&] {
    return static_cast<int>(std::ranges::min_element(distances) - distances.begin());
  };
  const int best = nearest();
  const double distance = std::exchange(distances[best], HUGE_VAL);
  const double evidence = paper_evidence(patch, usual_grain, distance);
  if (evidence < 0)
    return {blank, evidence > -1 || !patch.is_even() ? std::optional(best) : std::nullopt};
  if (evidence < 1) return {best, blank};
  if (distances[nearest()] < 1.5 * distance) return {best, nearest()};
  return {best, distance > 0.25 || !patch.is_even() ? std::optional(best) : std::nullopt};
}

/// The grain of the cells that are too dark to be blank; or, without those, of the roughest.
double usual_grain_of(const std::vector<Patch>& patches) {
  std::vector<double> dark;
  std::vector<double> all;
  for (const Patch& patch : patches) {
    all.push_back(patch.grain);
    if (brightness(patch.colour) < 160) dark.push_back(patch.grain);
  }
  return dark.empty() ? quantile(all, 0.95) : quantile(dark, 0.5);
}

}  // namespace

std::optional<Sighting> sight_triangles(const Image& image) {
  const std::optional<Bar> bar = find_bar(image);
  if (!bar) return std::nullopt;
  const std::vector<Patch> patches = triangle_patches(image, bar->top);
  if (patches.empty())
    refuse_picture("it has Kami 2's buttons, but the top of the board is cut off");
  if (std::ranges::count_if(patches, &Patch::is_even) < std::ssize(patches) * 9 / 10) {
    refuse_picture("it has Kami 2's buttons, but no grid of triangles above them");
  }

  // The swatches are lit less well than the board, so the papers are then taken from their cells.
  Sighting sighting{Form::triangles, triangle_columns, bar->swatches};
  const double usual_grain = usual_grain_of(patches);
  for (int round = 0; round < 3; ++round) {
    std::vector<std::vector<Rgb>> members(sighting.papers.size());
    sighting.cells.clear();
    for (const Patch& patch : patches) {
      const auto cell =
          sighting.cells.emplace_back(judge_triangle(patch, sighting.papers, usual_grain));
      if (cell.paper != blank && !cell.rival) members[cell.paper].push_back(patch.colour);
    }
    for (std::size_t paper = 0; paper < members.size(); ++paper) {
      members[paper].push_back(bar->swatches[paper]);
      sighting.papers[paper] = median_of(members[paper]);
    }
  }
  return sighting;
}

}  // namespace parproof::kami
