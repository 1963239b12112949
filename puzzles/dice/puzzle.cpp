#include "puzzle.hpp"

#include "parproof/make_position.hpp"

namespace parproof::dice {

std::unique_ptr<Position> start_of(const Design& design) {
  if (design.rules.cell_count() > lane_bits<Word>) {
    if (PlaneLayout<WideLane>(design).lane_count() <= 2) {
      return make_position(DicePuzzle<WideLane, 2>(design));
    }
    return make_position(DicePuzzle<WideLane, PlaneLayout<WideLane>::most_planes>(design));
  }
  switch (PlaneLayout<Word>(design).lane_count()) {
    case 1:
      return make_position(DicePuzzle<Word, 1>(design));
    case 2:
      return make_position(DicePuzzle<Word, 2>(design));
    case 3:
    case 4:
      return make_position(DicePuzzle<Word, 4>(design));
    default:  // A start and a goal of 64 cells have 128 kinds at most.
      return make_position(DicePuzzle<Word, 7>(design));
  }
}

}  // namespace parproof::dice
