#pragma once

#include "quilt.hpp"

namespace parproof::kami {

/// All that bears on the rest of a game of Flood-It. A move floods the reached regions of its
/// colour, which matters in two ways only: their neighbours are reached, and the colour may be
/// finished. So it makes no difference which of the reached regions are still dry, and more reach
/// with fewer colours left is never worse.
template <std::size_t Words>
struct Tide {
  /// The flood and all that touches it.
  RegionSet<Words> reach;
  /// Those of the dry regions.
  ColourSet colours = 0;

  /// The colours that one move finishes.
  ///
  /// Such a move can be made at once. In any solution, put it first and drop the later moves in
  /// that colour, of which there is at least one: every other move then floods no less than it
  /// did. This does not hold where the last move must be in a given colour.
  [[nodiscard]] ColourSet finishable(const Quilt<Words>& quilt) const {
    return colours & ~quilt.colours_in(quilt.all() - reach);
  }
};

struct FloodBound {
  int moves = 0;
  /// The regions out of reach, summed over the relaxed moves: a finer measure of what is left.
  int dryness = 0;
};

/// Puchert's bound. It plays a relaxed game, in which a move finishes a colour if one can be
/// finished, and otherwise floods all that is reached. Finishing at once loses nothing, no real
/// move floods more than what is reached, and more is never worse; so no real game is shorter.
/// It stops as soon as the bound is known to be over `enough`.
///
/// Every region must be connected to the flood.
template <std::size_t Words>
FloodBound flood_bound(const Quilt<Words>& quilt, Tide<Words> tide, int enough) {
  // Each colour that is left takes one move to finish, so only the other moves add to the count.
  FloodBound bound{std::popcount(tide.colours), std::popcount(tide.colours)};
  RegionSet<Words> spent;  // Their neighbours are known to be reached.
  while (bound.moves <= enough) {
    const int beyond = (quilt.all() - tide.reach).size();
    if (beyond == 0) break;
    RegionSet<Words> flooded;
    if (const ColourSet finished = tide.finishable(quilt); finished != 0) {
      for (ColourSet rest = finished; rest != 0; rest &= rest - 1) {
        flooded |= quilt.with_colour(std::countr_zero(rest));
      }
      tide.colours &= ~finished;
      bound.dryness += std::popcount(finished) * beyond;
    } else {
      flooded = tide.reach;
      ++bound.moves;
      bound.dryness += beyond;
    }
    tide.reach |= quilt.halo(flooded - spent);
    spent |= flooded;
  }
  return bound;
}

}  // namespace parproof::kami
