#include <algorithm>
#include <cmath>
#include <numbers>

#include "screenshot/bar.hpp"
#include "screenshot/patch.hpp"
#include "screenshot/sighting.hpp"

// The first Kami's lamp adds up to 100 to every channel. So its light is fitted and taken away, and
// what is left is matched to the palette; or grouped, where the picture is cropped to the board.

namespace parproof::kami {
namespace {

constexpr int long_side = 16;
constexpr int short_side = 10;
constexpr std::size_t most_papers = 8;
/// What one unit of the lamp's light adds.
constexpr Rgb lamp = {1.05, 1.1, 0.85};
/// Colours that are closer than this, without the lamp's light, are one paper.
constexpr double least_paper_gap = 42;

using CellPairs = std::vector<std::pair<int, int>>;

Rgb less_light(Rgb colour, double light) {
  for (std::size_t channel = 0; channel < colour.size(); ++channel)
    colour[channel] -= light * lamp[channel];
  return colour;
}

/// Pairs of cells that seem to be of one paper. While the light is still uneven, only near cells
/// can be compared, and their brightness may differ by more the further apart they are.
CellPairs like_cells(const std::vector<Rgb>& colours, int columns, bool is_evenly_lit) {
  CellPairs pairs;
  for (int first = 0; first < std::ssize(colours); ++first) {
    for (int second = 0; second < first; ++second) {
      const int rows_apart = (first / columns) - (second / columns);
      const double apart = std::hypot(rows_apart, (first % columns) - (second % columns));
      const double lighter = brightness(colours[first]) - brightness(colours[second]);
      const bool same_hue =
          distance_between(less_light(colours[first], lighter), colours[second]) < 20;
      const double leeway = is_evenly_lit ? 25 : 10 + (12 * apart);
      if (same_hue && std::abs(lighter) < leeway && (is_evenly_lit || apart < 3))
        pairs.emplace_back(first, second);
    }
  }
  return pairs;
}

/// Takes away the smooth light that best explains the differences within the pairs: a sum of
/// waves of the longest lengths, which are fitted in turn until they settle.
void even_out(std::vector<Rgb>& colours, int columns, const CellPairs& pairs) {
  constexpr int waves = 4;
  constexpr double caution = 0.5;  // Holds back a wave about which the pairs say little.
  const int rows = static_cast<int>(colours.size()) / columns;
  std::vector<double> shape(colours.size());
  for (int turn = 0; turn < 8 * waves * waves; ++turn) {
    for (int cell = 0; cell < std::ssize(colours); ++cell) {
      const auto wave = [](int number, int place, int size) {
        return std::cos(std::numbers::pi * number * (place + 0.5) / size);
      };
      shape[cell] = wave(turn % waves, cell % columns, columns) *
                    wave(turn / waves % waves, cell / columns, rows);
    }
    double agreement = 0;
    double weight = caution;
    for (const auto& [first, second] : pairs) {
      const double rise = shape[first] - shape[second];
      agreement += rise * (brightness(colours[first]) - brightness(colours[second]));
      weight += rise * rise;
    }
    for (std::size_t cell = 0; cell < colours.size(); ++cell) {
      colours[cell] = less_light(colours[cell], shape[cell] * agreement / weight);
    }
  }
}

/// Merges the two nearest groups of colours until all are far apart, and returns their means.
std::vector<Rgb> papers_among(std::vector<Rgb> means) {
  std::vector<double> sizes(means.size(), 1);
  while (true) {
    double least = least_paper_gap;
    std::size_t kept = 0;
    std::size_t merged = 0;
    for (std::size_t second = 0; second < means.size(); ++second) {
      for (std::size_t first = 0; first < second; ++first) {
        const double gap = distance_between(means[first], means[second]);
        if (gap >= least) continue;
        least = gap;
        kept = first;
        merged = second;
      }
    }
    if (merged == 0) return means;
    sizes[kept] += sizes[merged];
    for (std::size_t channel = 0; channel < lamp.size(); ++channel) {
      means[kept][channel] =
          std::lerp(means[kept][channel], means[merged][channel], sizes[merged] / sizes[kept]);
    }
    means[merged] = means.back();
    sizes[merged] = sizes.back();
    means.pop_back();
    sizes.pop_back();
  }
}

/// Each swatch becomes the median of the cells that are nearest to it. One without cells stays.
std::vector<Rgb> papers_from(std::vector<Rgb> swatches, const std::vector<Rgb>& colours) {
  for (const double light_weight : {0.4, 1.0, 1.0}) {
    std::vector<std::vector<Rgb>> members(swatches.size());
    for (const Rgb& colour : colours) {
      const auto gap = [&](const Rgb& swatch) {
        return distance_apart_from_light(colour, swatch, light_weight);
      };
      members[std::ranges::min_element(swatches, {}, gap) - swatches.begin()].push_back(colour);
    }
    for (std::size_t paper = 0; paper < swatches.size(); ++paper) {
      if (!members[paper].empty()) swatches[paper] = median_of(members[paper]);
    }
  }
  return swatches;
}

Sighting::Cell judge_square(const Rgb& colour, bool is_even, const std::vector<Rgb>& papers) {
  int best = 0;
  int second = 1;
  const auto gap = [&](int paper) { return distance_between(colour, papers[paper]); };
  for (int paper = 1; paper < std::ssize(papers); ++paper) {
    if (gap(paper) <= gap(second)) second = paper;
    if (gap(second) < gap(best)) std::swap(best, second);
  }
  // Two papers this close may be one that the light has split.
  const bool are_close = distance_between(papers[best], papers[second]) < 1.25 * least_paper_gap;
  if (gap(second) < (are_close ? 4 : 1.5) * gap(best)) return {best, second};
  return {best, is_even ? std::nullopt : std::optional(best)};
}

void rename_paper(std::vector<Sighting::Cell>& cells, int rare, int usual) {
  for (Sighting::Cell& cell : cells) {
    if (cell.paper == rare) cell = {usual, usual};
    if (cell.rival == rare) cell.rival = cell.paper == usual ? std::nullopt : std::optional(usual);
  }
}

/// Far from the rest of its paper, a region may keep some light of its own. So without a palette,
/// papers that differ by a little light and nowhere meet at a sharp border are one, and the rarer
/// one's cells unsure.
void join_split_papers(Sighting& sighting, const std::vector<Patch>& patches) {
  auto& [form, columns, papers, cells] = sighting;
  const auto neighbours = grid_neighbours(form, static_cast<int>(cells.size()) / columns, columns);
  const auto count_of = [&](int paper) {
    return std::ranges::count(sighting.cells, paper, &Sighting::Cell::paper);
  };
  for (int rare = 0; rare < std::ssize(papers); ++rare) {
    std::vector<bool> meets(papers.size());
    for (std::size_t cell = 0; cell < cells.size(); ++cell) {
      for (const int next : neighbours[cell]) {
        if (cells[cell].paper == rare &&
            distance_between(patches[cell].colour, patches[next].colour) > least_paper_gap)
          meets[cells[next].paper] = true;
      }
    }
    for (int usual = 0; usual < std::ssize(papers); ++usual) {
      if (usual == rare || meets[usual] || count_of(usual) < count_of(rare) ||
          distance_apart_from_light(papers[rare], papers[usual], 0.6) > least_paper_gap)
        continue;
      rename_paper(cells, rare, usual);
    }
  }
}

/// Paper ends at the lines of the grid. In any other picture, the cells where the colour changes
/// are uneven, or it changes only gradually.
bool has_sharp_borders(const Sighting& sighting, const std::vector<Patch>& patches) {
  const int rows = static_cast<int>(patches.size()) / sighting.columns;
  const auto neighbours = grid_neighbours(Form::squares, rows, sighting.columns);
  int borders = 0;
  int sharp = 0;
  for (std::size_t cell = 0; cell < patches.size(); ++cell) {
    for (const int next : neighbours[cell]) {
      if (sighting.cells[cell].paper == sighting.cells[next].paper) continue;
      const double change = distance_between(patches[cell].colour, patches[next].colour);
      ++borders;
      sharp += patches[cell].is_even() && change > std::max(25.0, 3 * patches[cell].spread) ? 1 : 0;
    }
  }
  return 10 * sharp >= 8 * borders;
}

}  // namespace

std::optional<Sighting> sight_squares(const Image& image) {
  const std::optional<Bar> bar = find_squares_bar(image);
  const int columns = image.width > image.height ? long_side : short_side;
  const int rows = long_side + short_side - columns;
  const double width = 1.0 * image.width / columns;
  const double top = bar ? std::max(0.0, bar->top - (rows * width)) : 0;
  const double height = ((bar ? bar->top : image.height) - top) / rows;
  if (std::abs(std::log(width / height)) > 0.04) return std::nullopt;

  std::vector<Patch> patches;
  std::vector<Rgb> colours;
  for (int row = 0; row < rows; ++row) {
    for (int column = 0; column < columns; ++column) {
      const auto points = lattice({(column + 0.17) * width, top + ((row + 0.17) * height)},
                                  {(column + 0.83) * width, top + ((row + 0.83) * height)}, 12);
      colours.push_back(patches.emplace_back(patch_at(image, points)).colour);
    }
  }
  if (std::ranges::count_if(patches, &Patch::is_even) < std::ssize(patches) * 9 / 10)
    return std::nullopt;
  for (const bool is_evenly_lit : {false, true, true}) {
    even_out(colours, columns, like_cells(colours, columns, is_evenly_lit));
  }
  Sighting sighting{Form::squares, columns,
                    bar ? papers_from(bar->swatches, colours) : papers_among(colours)};
  if (sighting.papers.size() < 2 || sighting.papers.size() > most_papers) return std::nullopt;
  for (std::size_t cell = 0; cell < colours.size(); ++cell) {
    sighting.cells.push_back(judge_square(colours[cell], patches[cell].is_even(), sighting.papers));
  }
  if (!bar) join_split_papers(sighting, patches);
  if (!has_sharp_borders(sighting, patches)) return std::nullopt;
  return sighting;
}

}  // namespace parproof::kami
