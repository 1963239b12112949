#include <algorithm>
#include <cmath>
#include <utility>

#include "parproof/errors.hpp"
#include "screenshot/bar.hpp"
#include "screenshot/patch.hpp"
#include "screenshot/sighting.hpp"
#include "screenshot/triangle_grid.hpp"

namespace parproof::kami {
namespace {

constexpr int triangle_count = TriangleGrid::rows * TriangleGrid::columns;

constexpr double least_outer_pixels = 6;

/// By `paper_distance`, one paper stays within about 15 of itself.
constexpr double most_paper_distance = 36;

double paper_distance(const Rgb& seen, const Rgb& paper) {
  return distance_apart_from_light(seen, paper, 0.6);
}

std::vector<double> distances_to(const std::vector<Rgb>& papers, const Rgb& seen) {
  std::vector<double> distances;
  for (const Rgb& paper : papers) distances.push_back(paper_distance(seen, paper));
  return distances;
}

int nearest_of(const std::vector<double>& distances) {
  return static_cast<int>(std::ranges::min_element(distances) - distances.begin());
}

bool is_pale(const Rgb& colour) {
  const auto [darkest, lightest] = std::ranges::minmax(colour);
  return brightness(colour) >= 160 && lightest - darkest <= 80;
}

/// What shows of one triangle.
struct Sample {
  Patch patch{};
  bool is_hidden = false;
  /// Whether it is all of one sheet, apart from any writing.
  bool is_clean = true;
};

/// People number the regions of a screenshot with a pen. So in an uneven triangle, each point votes
/// for its paper or for the background, and those that match neither are ink.
Sample sample_of(const Image& image, const std::vector<Point>& points,
                 const std::vector<Rgb>& papers) {
  constexpr std::size_t least_points = 8;
  if (points.size() < least_points) return {.is_hidden = true};
  const double step = std::max(1.0, std::round(image.width / 700.0));
  const Patch whole = patch_at(image, points, step);
  if (whole.is_even() &&
      (is_pale(whole.colour) ||
       std::ranges::min(distances_to(papers, whole.colour)) < most_paper_distance))
    return {whole};
  std::vector<std::vector<Point>> votes(papers.size() + 1);
  for (const Point& point : points) {
    const Rgb colour = image.at(point.x, point.y);
    // The edge of a stroke is a blend, which may match any paper.
    const auto changes = [&](double x, double y) {
      return distance_between(image.at(point.x + x, point.y + y),
                              image.at(point.x - x, point.y - y)) > 60;
    };
    if (changes(step, 0) || changes(0, step)) continue;
    const std::vector<double> distances = distances_to(papers, colour);
    if (const int nearest = nearest_of(distances); distances[nearest] < 0.8 * most_paper_distance) {
      votes[nearest].push_back(point);
    } else if (is_pale(colour)) {
      votes.back().push_back(point);
    }
  }
  // Pale ink is no background, so paper that shows beside it decides.
  const auto size = &std::vector<Point>::size;
  const auto paper = std::ranges::max_element(votes.begin(), votes.end() - 1, {}, size);
  const bool is_ink =
      4 * paper->size() > votes.back().size() && !is_pale(papers[paper - votes.begin()]);
  if (is_ink) votes.back().clear();
  std::ranges::sort(votes, std::greater(), size);
  if (votes[0].size() < least_points) return {whole, true, false};
  return {patch_at(image, votes[0], step), false,
          6 * votes[0].size() > points.size() && 3 * votes[1].size() < votes[0].size()};
}

/// The background is pale and smooth. Paper can be as pale, but it has grain and matches a swatch.
/// Positive for paper, and beyond 1 either way when that is clear.
double paper_evidence(const Patch& patch, double usual_grain, double distance) {
  if (!is_pale(patch.colour)) return HUGE_VAL;
  // Paper in the brightest folds is cut off at white, and loses its grain. The background never is.
  const double by_glare = std::ranges::max(patch.colour) > 251 ? 3 : 0;
  if (distance > most_paper_distance && by_glare == 0) return -HUGE_VAL;
  const double by_grain = 2.5 * std::log2((patch.grain + 0.2) / ((0.36 * usual_grain) + 0.2));
  return by_grain + by_glare + std::max(-3.0, 1.2 - (distance / 8));
}

Sighting::Cell judge_triangle(const Sample& sample, const std::vector<Rgb>& papers,
                              double usual_grain) {
  const Patch& patch = sample.patch;
  std::vector<double> distances = distances_to(papers, patch.colour);
  const int best = nearest_of(distances);
  const double distance = std::exchange(distances[best], HUGE_VAL);
  const double evidence = paper_evidence(patch, usual_grain, distance);
  if (evidence < 0 && !sample.is_clean && distance > most_paper_distance)
    return {blank, blank, true};
  if (evidence < 0)
    return {blank, evidence > -1 || !sample.is_clean ? std::optional(best) : std::nullopt};
  if (evidence < 1) return {best, blank};
  if (const int second = nearest_of(distances); distances[second] < 1.5 * distance)
    return {best, second};
  return {best,
          distance > most_paper_distance || !sample.is_clean ? std::optional(best) : std::nullopt};
}

/// The grain of the cells that are too dark to be blank; or, without those, of the roughest.
double usual_grain_of(const std::vector<Sample>& samples) {
  std::vector<double> dark;
  std::vector<double> all;
  for (const auto& [patch, is_hidden, is_clean] : samples) {
    if (is_hidden) continue;
    all.push_back(patch.grain);
    if (brightness(patch.colour) < 160) dark.push_back(patch.grain);
  }
  if (all.empty()) return 0;
  return dark.empty() ? quantile(all, 0.95) : quantile(dark, 0.5);
}

}  // namespace

std::optional<Sighting> sight_triangles(Image& image) {
  const std::optional<Bar> bar = find_triangles_bar(image);
  if (!bar) return std::nullopt;
  std::optional<TriangleGrid> grid = fit_grid(image, bar->top);
  if (!grid) refuse_picture("it has Kami 2's buttons, but the top of the board is cut off");
  uncover_top(image, *grid);

  // The swatches are lit less well than the board, so the papers are then taken from their cells.
  Sighting sighting{Form::triangles, TriangleGrid::columns, bar->swatches};
  std::vector<Sample> samples(triangle_count);
  for (int round = 0; round < 3; ++round) {
    for (int cell = 0; cell < triangle_count && round < 2; ++cell)
      samples[cell] = sample_of(image, grid->points_in(cell), sighting.papers);
    const double usual_grain = usual_grain_of(samples);
    std::vector<std::vector<Rgb>> members(sighting.papers.size());
    sighting.cells.clear();
    for (const Sample& sample : samples) {
      const auto cell =
          sighting.cells.emplace_back(judge_triangle(sample, sighting.papers, usual_grain));
      if (cell.paper != blank && !cell.rival && !sample.is_hidden)
        members[cell.paper].push_back(sample.patch.colour);
    }
    for (std::size_t paper = 0; paper < members.size(); ++paper) {
      members[paper].push_back(bar->swatches[paper]);
      sighting.papers[paper] = median_of(members[paper]);
    }
  }
  if (std::ranges::count_if(samples, &Sample::is_clean) < triangle_count * 9 / 10)
    refuse_picture("it has Kami 2's buttons, but no grid of triangles above them");
  if (grid->left() + grid->column_width < least_outer_pixels)
    throw InputError(0, "this phone's screen cuts off the outer columns of the board altogether");
  // A hidden triangle most likely belongs with the one below it.
  for (int cell = triangle_count - 1; cell >= 0; --cell) {
    if (!samples[cell].is_hidden && !sighting.cells[cell].is_hidden) continue;
    const int next =
        cell + (cell + TriangleGrid::columns < triangle_count ? TriangleGrid::columns
                                                              : -TriangleGrid::columns);
    sighting.cells[cell] = {sighting.cells[next].paper, sighting.cells[next].paper, true};
  }
  return sighting;
}

}  // namespace parproof::kami
