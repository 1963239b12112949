#pragma once

#include "planes.hpp"

namespace parproof::puzzlescript {

/// A board's key holds only what can vary in the level. Bit 0 says that the level is won. Then each
/// cell and layer has a field: 0, or the number of its object among those that can vary there. On a
/// layer that a rule can crowd, each object has a field of its own. No field spans two words.
///
/// An object that comes or goes flips the same bits of the key, so a key is kept in step with its
/// board by looking only at what has changed.
class KeyFormat {
 public:
  static constexpr Word won = 1;

  /// Tells whether a key has an object in a cell.
  struct Probe {
    int cell;
    int word;
    Word mask;
    Word value;

    [[nodiscard]] bool finds(const Word* key) const { return (key[word] & mask) == value; }
  };

  KeyFormat(const Game& game, const Reach& reach, const Planes& planes, const Layers& crowded);

  [[nodiscard]] int words() const { return words_; }

  /// Of the level as it is written.
  [[nodiscard]] const std::vector<Word>& written() const { return written_; }

  /// Boards here are the planes that vary. Turns the key of one into the key of the other.
  void follow_board(const Word* from, const Word* to, Word* key) const {
    for (int word = 0; word < board_words_; ++word) {
      each_bit(from[word] ^ to[word], word * word_bits, [&](int bit) {
        const Code code = codes_[bit];
        key[code.place / word_bits] ^= Word{code.value} << (code.place % word_bits);
      });
    }
  }

  /// Turns the board of one key into the board of the other.
  void follow_key(const Word* from, const Word* to, Word* board) const;

  /// Only for an object that varies in that cell.
  [[nodiscard]] Probe probe(int object, int cell) const;

 private:
  struct Code {
    std::uint32_t place = 0;
    std::uint32_t value = 0;
  };

  struct Field {
    Word mask = 0;
    /// In `board_bits_`, for the value 1.
    int first = 0;
  };

  void add_field(std::span<const int> board_bits);
  [[nodiscard]] int board_bit(int object, int cell) const;

  const Planes& planes_;
  int board_words_;
  int words_ = 1;
  std::vector<Code> codes_;    // For each bit of a board
  std::vector<Field> fields_;  // For each bit of a key
  std::vector<int> board_bits_;
  std::vector<Word> written_;
};

}  // namespace parproof::puzzlescript
