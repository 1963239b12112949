#include "puzzle.hpp"

#include "flood_puzzle.hpp"
#include "kami_puzzle.hpp"
#include "parproof/make_position.hpp"

namespace parproof::kami {

std::unique_ptr<Position> start_of(const std::shared_ptr<const Design>& design) {
  constexpr std::size_t most_words = most_regions / 64;
  const int regions = design->regions.graph.size();
  if (design->game == Game::kami) {
    return regions <= 128 ? make_position(KamiPuzzle<2>(design))
                          : make_position(KamiPuzzle<most_words>(design));
  }
  return regions <= 256 ? make_position(FloodPuzzle<4>(design))
                        : make_position(FloodPuzzle<most_words>(design));
}

}  // namespace parproof::kami
