#include "grid.hpp"

namespace parproof::puzzlescript {

bool CellSet::any() const {
  return std::ranges::any_of(words_, [](Word word) { return word != 0; });
}

int CellSet::count() const {
  int count = 0;
  for (const Word word : words_) count += std::popcount(word);
  return count;
}

bool CellSet::add(const CellSet& other) {
  Word added = 0;
  for (std::size_t index = 0; index < words_.size(); ++index) {
    added |= other.words_[index] & ~words_[index];
    words_[index] |= other.words_[index];
  }
  return added != 0;
}

Word CellSet::word_from(int cell) const {
  const auto word = [&](std::size_t index) { return index < words_.size() ? words_[index] : 0; };
  const int first = cell >> 6;
  const int shift = cell & (word_bits - 1);
  return (word(first) >> shift) | ((word(first + 1) << 1) << (word_bits - 1 - shift));
}

void CellSet::keep_where(const CellSet& other, int offset) {
  for (Word& word : words_) {
    word &= other.word_from(offset);
    offset += word_bits;
  }
}

CellSet CellSet::shifted(int offset) const {
  CellSet moved = *this;
  for (Word& word : moved.words_) {
    word = word_from(-offset);
    offset -= word_bits;
  }
  return moved;
}

CellSet CellSet::operator&(const CellSet& other) const {
  CellSet both = *this;
  both.keep_where(other, 0);
  return both;
}

CellSet CellSet::without(const CellSet& other) const {
  CellSet rest = *this;
  for (std::size_t index = 0; index < words_.size(); ++index)
    rest.words_[index] &= ~other.words_[index];
  return rest;
}

CellSet Grid::with_room(Movement direction, int steps) const {
  CellSet set = none();
  for (int cell = 0; cell < cells(); ++cell) {
    if (room(cell, direction) >= steps) set.add(cell);
  }
  return set;
}

Placement placement_of(const Game& game, const Layout& layout) {
  const Grid grid{layout.width, layout.height};
  Placement placement(game.objects.size(), grid.none());
  std::optional<int> first_background;
  CellSet grounded = grid.none();
  for (int cell = 0; const int glyph : layout.glyphs) {
    for (const int object : game.glyphs[glyph].objects) {
      placement[object].add(cell);
      if (game.layer_of(object) != game.layer_of(game.background)) continue;
      grounded.add(cell);
      if (!first_background) first_background = object;
    }
    ++cell;
  }
  if (std::ssize(layout.glyphs) == grid.cells())
    placement[first_background.value_or(game.background)].add(grid.all().without(grounded));
  return placement;
}

}  // namespace parproof::puzzlescript
