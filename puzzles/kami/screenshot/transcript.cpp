#include "screenshot/transcript.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "drawing.hpp"
#include "screenshot/patch.hpp"
#include "screenshot/sighting.hpp"

namespace parproof::kami {
namespace {

constexpr int least_side_pixels = 200;

/// The initials of the nearest named colours, the closest matches first, and none twice.
std::vector<std::string_view> initials_of(const std::vector<Rgb>& papers) {
  std::vector<std::string_view> initials(papers.size());
  for (std::size_t named = 0; named < papers.size(); ++named) {
    double least = HUGE_VAL;
    std::pair<std::size_t, std::string_view> best;
    for (std::size_t paper = 0; paper < papers.size(); ++paper) {
      for (const auto& [initial, word, look] : named_colours()) {
        const double gap =
            distance_between(papers[paper], {1.0 * look.red, 1.0 * look.green, 1.0 * look.blue});
        if (gap >= least || !initials[paper].empty() || std::ranges::count(initials, initial) != 0)
          continue;
        least = gap;
        best = {paper, initial};
      }
    }
    initials[best.first] = best.second;
  }
  return initials;
}

Transcript transcript_of(const Sighting& sighting) {
  const std::vector<std::string_view> initials = initials_of(sighting.papers);
  const auto name = [&](int paper) { return paper == blank ? "blank" : initials[paper]; };
  Transcript transcript{fmt::format("kami {}\n", name_of(sighting.form))};
  for (int cell = 0; cell < std::ssize(sighting.cells); ++cell) {
    const auto [paper, rival, is_hidden] = sighting.cells[cell];
    const int row = cell / sighting.columns;
    transcript.text += paper == blank ? "." : initials[paper];
    if ((cell + 1) % sighting.columns == 0) transcript.text += '\n';
    if (!rival) continue;
    const std::string reason = is_hidden         ? "it is hidden"
                               : *rival == paper ? "it is unlike the other cells of that colour"
                                                 : fmt::format("it may be {}", name(*rival));
    transcript.doubts.push_back({"unsure-cell", row + 2,
                                 fmt::format("cell {},{} was read as {}, but {}", row,
                                             cell % sighting.columns, name(paper), reason),
                                 fmt::format("{},{}", row, cell % sighting.columns)});
  }
  return transcript;
}

}  // namespace

void refuse_picture(const std::string& reason) {
  throw InputError(0, "this picture is not a Kami board: " + reason);
}

Transcript transcribe_screenshot(Image image) {
  if (std::min(image.width, image.height) < least_side_pixels) {
    refuse_picture(
        fmt::format("at {} by {} pixels it is too small to read", image.width, image.height));
  }
  std::optional<Sighting> sighting = sight_triangles(image);
  if (!sighting) sighting = sight_squares(image);
  if (!sighting) {
    refuse_picture(
        "it is neither a whole screen of Kami or Kami 2, with its buttons and palette, nor 16 by "
        "10 squares of Kami 1 cropped to the board");
  }
  const auto is_blank = [](const Sighting::Cell& cell) { return cell.paper == blank; };
  if (std::ranges::all_of(sighting->cells, is_blank)) refuse_picture("all of its cells are blank");
  Transcript transcript = transcript_of(*sighting);
  if (transcript.doubts.size() > sighting->cells.size() / 3) {
    refuse_picture(fmt::format("{} of its {} cells have no clear colour", transcript.doubts.size(),
                               sighting->cells.size()));
  }
  return transcript;
}

}  // namespace parproof::kami
