#include "keys.hpp"

namespace parproof::puzzlescript {

KeyFormat::KeyFormat(const Game& game, const Reach& reach, const Planes& planes,
                     const Layers& crowded)
    : planes_(planes),
      board_words_(planes.varying_words()),
      codes_(static_cast<std::size_t>(board_words_) * word_bits),
      fields_(1) {
  std::vector<std::vector<int>> cells(static_cast<std::size_t>(planes.words()) * word_bits);
  for (int layer = 0; layer < std::ssize(game.layers); ++layer) {
    CellSet used(planes.words());
    for (const int object : game.layers[layer]) {
      const CellSet varying = reach.varying(object);
      varying.each([&](int cell) { cells[cell].push_back(board_bit(object, cell)); });
      used.add(varying);
    }
    const bool is_crowded = contains(crowded, layer);
    used.each([&](int cell) {
      if (!is_crowded) add_field(cells[cell]);
      for (std::size_t index = 0; is_crowded && index < cells[cell].size(); ++index)
        add_field({&cells[cell][index], 1});
      cells[cell].clear();
    });
  }
  words_ = static_cast<int>((fields_.size() + word_bits - 1) / word_bits);
  written_.resize(words_);
  follow_board(std::vector<Word>(board_words_).data(), &planes.written()[planes.first_varying()],
               written_.data());
}

int KeyFormat::board_bit(int object, int cell) const {
  return (planes_.of(object) - planes_.first_varying()) * word_bits + cell;
}

void KeyFormat::add_field(std::span<const int> board_bits) {
  const std::size_t width = std::bit_width(board_bits.size());
  while (fields_.size() % word_bits + width > word_bits) fields_.emplace_back();
  const auto place = static_cast<std::uint32_t>(fields_.size());
  fields_.insert(
      fields_.end(), width,
      {(bit_at(width) - 1) << (place % word_bits), static_cast<int>(board_bits_.size())});
  for (std::uint32_t value = 0; const int bit : board_bits) {
    codes_[bit] = {place, ++value};
    board_bits_.push_back(bit);
  }
}

void KeyFormat::follow_key(const Word* from, const Word* to, Word* board) const {
  for (int word = 0; word < words_; ++word) {
    for (Word differing = (from[word] ^ to[word]) & ~(word == 0 ? won : 0); differing != 0;) {
      const Field field = fields_[word * word_bits + std::countr_zero(differing)];
      differing &= ~field.mask;
      for (const Word key : {from[word], to[word]}) {
        const Word value = (key & field.mask) >> std::countr_zero(field.mask);
        if (value == 0) continue;
        const unsigned bit = board_bits_[field.first + value - 1];
        board[bit / word_bits] ^= bit_at(bit);
      }
    }
  }
}

KeyFormat::Probe KeyFormat::probe(int object, int cell) const {
  const auto [place, value] = codes_[board_bit(object, cell)];
  return {cell, static_cast<int>(place / word_bits), fields_[place].mask,
          Word{value} << (place % word_bits)};
}

}  // namespace parproof::puzzlescript
