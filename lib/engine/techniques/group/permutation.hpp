#pragma once

#include <numeric>

#include "parproof/puzzle.hpp"

namespace parproof::detail {

/// Where each cell goes.
using Permutation = Cells;

inline Permutation identity(std::size_t size) {
  Permutation permutation(size);
  std::iota(permutation.begin(), permutation.end(), 0);
  return permutation;
}

/// Makes `first` go on with `second`.
inline void follow_with(Permutation& first, const Permutation& second) {
  for (std::uint16_t& place : first) place = second[place];
}

inline Permutation followed_by(Permutation first, const Permutation& second) {
  follow_with(first, second);
  return first;
}

/// The cells after a move.
inline Cells carried(const Cells& cells, const Permutation& move) {
  Cells next(cells.size());
  for (std::size_t place = 0; place < cells.size(); ++place) next[move[place]] = cells[place];
  return next;
}

inline Permutation inverse(const Permutation& permutation) {
  return carried(identity(permutation.size()), permutation);
}

}  // namespace parproof::detail
