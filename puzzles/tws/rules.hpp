#pragma once

#include <span>
#include <string>
#include <vector>

#include "definition.hpp"
#include "parproof/position.hpp"

namespace parproof::tws {

/// A definition with its solving moves chosen, and its states packed.
///
/// Every piece that can be told from another has a value: one for each twist of each label of each
/// set. A slot holds its value in so many bits, and no slot lies across two words.
class Rules {
 public:
  /// One slot's piece on its way to another.
  struct Transfer {
    std::uint8_t from_word;
    std::uint8_t from_shift;
    std::uint8_t to_word;
    std::uint8_t to_shift;
    /// Where the value that each becomes starts in `twisted_`.
    std::uint32_t twist;
  };

  struct Move {
    std::string name;
    Transformation transformation;
    std::vector<Transfer> transfers{};
    std::vector<bool> needless_next{};
  };

  /// `bases` are the names of the moves to use. Throws `InputError`.
  Rules(Definition definition, std::vector<std::string> bases, bool any_power);

  [[nodiscard]] const Definition& definition() const { return definition_; }
  [[nodiscard]] const std::vector<std::string>& bases() const { return bases_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] std::size_t words() const { return words_; }

  /// `next` must start as a copy of `key`.
  void apply(const Move& move, const Word* key, Word* next) const {
    const Word mask = mask_;
    const std::uint16_t* twisted = twisted_.data();
    const auto change = [&](const Transfer& transfer, Word from, Word to) {
      return (twisted[transfer.twist + ((from >> transfer.from_shift) & mask)] ^
              ((to >> transfer.to_shift) & mask))
             << transfer.to_shift;
    };
    if (words_ == 1) {  // In a register, which is twice as fast.
      Word changes = 0;
      for (const Transfer& transfer : move.transfers) changes |= change(transfer, *key, *key);
      *next ^= changes;
      return;
    }
    for (const Transfer& transfer : move.transfers)
      next[transfer.to_word] ^= change(transfer, key[transfer.from_word], key[transfer.to_word]);
  }

  [[nodiscard]] Piece piece_at(const Word* key, int slot) const {
    const auto [word, shift] = fields_[slot];
    return pieces_[(key[word] >> shift) & mask_];
  }

  /// Whether one move after another does no more than a single move, or an earlier pair. Of the
  /// shortest solutions, the first in the order of the moves has no such pair.
  [[nodiscard]] bool is_needless(const Move& last, const Move& move) const {
    return last.needless_next[&move - moves_.data()];
  }
  /// An illegal state may bar the other way, and very many moves have too many pairs.
  [[nodiscard]] bool knows_needless_pairs() const {
    return definition_.illegal.empty() && moves_.size() <= 128;
  }

  [[nodiscard]] bool is_legal(const Word* key) const {
    for (const auto& [slot, label] : definition_.illegal) {  // NOLINT(readability-use-anyofallof)
      if (piece_at(key, slot).label == label) return false;
    }
    return true;
  }

  /// The key must be zero.
  void pack(const Pieces& pieces, Word* key) const;
  [[nodiscard]] Pieces unpack(const Word* key) const;

  // As permutations, with one point for each way that each slot can be turned.
  [[nodiscard]] bool is_permuting() const;
  [[nodiscard]] Permutations permutations() const;
  [[nodiscard]] Cells points_of(const Pieces& pieces) const;
  [[nodiscard]] Pieces pieces_of(const Cells& points) const;

  /// Without twists and illegal states, the rotations that keep the moves are symmetries.
  [[nodiscard]] bool is_symmetric() const;
  [[nodiscard]] Symmetries symmetries() const;

 private:
  void add_moves(const std::string& base, bool any_power);
  void add_transfers(Move& move);
  void find_needless_pairs();
  [[nodiscard]] int value_of(std::size_t set, Piece piece) const;
  [[nodiscard]] int word_of(int slot) const { return slot / (64 / bits_); }
  [[nodiscard]] int shift_of(int slot) const { return slot % (64 / bits_) * bits_; }

  Definition definition_;
  std::vector<std::string> bases_;
  std::vector<Move> moves_;
  Pieces pieces_;                            // By value, and in order within each set.
  std::vector<int> first_values_ = {0};      // Of each set, and then their number.
  std::vector<std::pair<int, int>> fields_;  // Each slot's word and shift.
  std::vector<std::uint16_t> twisted_;
  std::map<int, std::uint32_t> twist_starts_;
  int bits_ = 1;
  Word mask_ = 1;
  std::size_t words_ = 1;
};

}  // namespace parproof::tws
