#pragma once

#include <algorithm>
#include <array>
#include <list>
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
    std::uint16_t from_word;
    std::uint16_t to_word;
    std::uint8_t from_shift;
    std::uint8_t to_shift;
    /// Where the value that each becomes starts in `twisted_`.
    std::uint32_t twist;
  };

  struct Move {
    std::string name;
    const Transformation& transformation;
    std::vector<Transfer> transfers{};
    std::vector<bool> needless_next{};
  };

  /// `bases` are the usual names of the moves to use, which may be powers. Throws `InputError`.
  Rules(Definition definition, std::vector<std::string> bases, bool any_power);
  Rules(const Rules&) = delete;
  Rules& operator=(const Rules&) = delete;

  [[nodiscard]] const Definition& definition() const { return definition_; }
  [[nodiscard]] const std::vector<std::string>& bases() const { return bases_; }
  [[nodiscard]] const std::vector<Move>& moves() const { return moves_; }
  [[nodiscard]] std::size_t words() const { return words_; }

  /// The solving move that does just this, or null.
  [[nodiscard]] const Move* move_like(const Transformation& transformation) const;

  /// `next` must start as a copy of `key`.
  void apply(const Move& move, const Word* key, Word* next) const {
    const Word mask = mask_;
    const std::uint16_t* twisted = twisted_.data();
    for (const Transfer& transfer : move.transfers) {
      const Word value =
          twisted[transfer.twist + ((key[transfer.from_word] >> transfer.from_shift) & mask)];
      next[transfer.to_word] ^= (value ^ ((key[transfer.to_word] >> transfer.to_shift) & mask))
                                << transfer.to_shift;
    }
  }

  /// Whether states are one word, and moves few enough for `apply_all`.
  [[nodiscard]] bool has_shares() const { return !shares_.empty(); }

  /// Calls `emit(move, next)` for every move, legal or not. Several are made at once.
  void apply_all(Word key, const auto& emit) const {
    const std::size_t slots = fields_.size();
    const std::size_t values = pieces_.size();
    const Share* shares = shares_.data();
    for (std::size_t first = 0; first < moves_.size(); first += moves_at_once) {
      Share next{};
      Word rest = key;
      for (std::size_t slot = 0; slot < slots; ++slot, shares += values, rest >>= bits_) {
        const Share& share = shares[rest & mask_];
#pragma GCC unroll 12
        for (std::size_t lane = 0; lane < moves_at_once; ++lane) next[lane] |= share[lane];
      }
      const std::size_t count = std::min(moves_at_once, moves_.size() - first);
      for (std::size_t lane = 0; lane < count; ++lane) emit(moves_[first + lane], next[lane]);
    }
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
    return definition_.illegal.empty() && moves_.size() <= most_tabled_moves &&
           definition_.slot_count() <= most_tabled_slots;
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
  /// Tables by move, or by pair of moves, are made for no more.
  static constexpr std::size_t most_tabled_moves = 128;
  static constexpr std::size_t moves_at_once = 12;

  /// What one slot's value gives to the next state, under each of some moves.
  using Share = std::array<Word, moves_at_once>;

  void add_moves(const std::string& base, bool any_power);
  void add_transfers(Move& move);
  void find_needless_pairs();
  void find_shares();
  [[nodiscard]] int value_of(std::size_t set, Piece piece) const;
  [[nodiscard]] int word_of(int slot) const { return slot / (64 / bits_); }
  [[nodiscard]] int shift_of(int slot) const { return slot % (64 / bits_) * bits_; }

  Definition definition_;
  std::vector<std::string> bases_;
  std::vector<Move> moves_;
  std::list<Transformation> shadowed_;       // Of moves whose names the definition uses for others.
  Pieces pieces_;                            // By value, and in order within each set.
  std::vector<int> first_values_ = {0};      // Of each set, and then their number.
  std::vector<std::pair<int, int>> fields_;  // Each slot's word and shift.
  std::vector<Share> shares_;                // By group of moves, slot and value.
  std::vector<std::uint16_t> twisted_;
  std::map<int, std::uint32_t> twist_starts_;
  int bits_ = 1;
  Word mask_ = 1;
  std::size_t words_ = 1;
};

}  // namespace parproof::tws
