#pragma once

#include <algorithm>
#include <numeric>
#include <optional>
#include <string>
#include <vector>

#include "parproof/parproof.hpp"

namespace parproof::tests {

/// A ring of cells, four bits each, in which a move turns three neighbours round: one way only or,
/// if it is undirected, either way. It has every ability that a proof can rest on, but covers.
class Carousel {
 public:
  using State = Word;
  /// The first of the three cells, and how often they turn.
  using Move = std::pair<std::size_t, int>;
  static constexpr Abilities abilities = {
      Ability::packed, Ability::undoable,  Ability::reversible, Ability::symmetric,
      Ability::pruned, Ability::permuting, Ability::bounded,    Ability::abstractable};

  /// What makes its abilities false.
  struct Faults {
    /// The move at cell 0 is missing, which the symmetries overlook.
    bool has_gap = false;
    bool skips_neighbours = false;
    /// One more move, both ways, which only `successors` knows.
    std::optional<std::pair<State, State>> wormhole{};
  };

  Carousel(Cells first, Cells goal, bool undirected)
      : first_(std::move(first)),
        goal_(std::move(goal)),
        undirected_(undirected),
        zeros_(std::make_shared<Zeros>(size(), zeros_of(from_cells(goal_)))) {}

  Faults faults;

  [[nodiscard]] Abilities applicable() const {
    const Abilities held = faults.wormhole
                               ? abilities.without(Ability::bounded).without(Ability::permuting)
                               : abilities;
    return undirected_ ? held : held.without(Ability::undoable).without(Ability::permuting);
  }

  [[nodiscard]] State start() const { return from_cells(first_); }
  [[nodiscard]] bool solved(State state) const { return state == goal_state_; }
  void goals(const auto& emit) const { emit(goal_state_); }

  void successors(State state, const auto& emit) const {
    for (std::size_t cell = faults.has_gap ? 1 : 0; cell < size(); ++cell) {
      emit(Move{cell, 1}, turned(state, cell, size(), 4));
      if (undirected_) emit(Move{cell, 2}, turned(turned(state, cell, size(), 4), cell, size(), 4));
    }
    if (faults.wormhole && state == faults.wormhole->first) emit(Move{}, faults.wormhole->second);
    if (faults.wormhole && state == faults.wormhole->second) emit(Move{}, faults.wormhole->first);
  }

  void predecessors(State state, const auto& emit) const {
    for (std::size_t cell = faults.has_gap ? 1 : 0; cell < size(); ++cell)
      emit(turned(turned(state, cell, size(), 4), cell, size(), 4));
  }

  static std::size_t key_words() { return 1; }
  static void pack(State state, Word* key) { *key = state; }
  static State unpack(const Word* key) { return *key; }

  /// Moves that share no cell commute.
  [[nodiscard]] bool skips(State /*state*/, Move last, Move move) const {
    return move.first < last.first &&
           (faults.skips_neighbours ||
            (move.first + 2 < last.first && last.first + 2 < move.first + size()));
  }

  [[nodiscard]] Patterns patterns() const { return {zeros_}; }
  [[nodiscard]] int lower_bound(State state) const {
    return zeros_->table() != nullptr ? zeros_->table()[zeros_of(state)] : 0;
  }

  [[nodiscard]] Cells cells(State state) const {
    Cells all(size());
    for (std::size_t cell = 0; cell < size(); ++cell) all[cell] = (state >> (4 * cell)) & 15;
    return all;
  }

  static State from_cells(const Cells& cells) {
    State state = 0;
    for (std::size_t cell = 0; cell < cells.size(); ++cell)
      state |= Word{cells[cell]} << (4 * cell);
    return state;
  }

  [[nodiscard]] Permutations permutations() const {
    Permutations all{{}, goal_};
    successors(from_cells(counting(size())), [&](Move /*move*/, State next) {
      if (all.moves.size() < 2 * size()) all.moves.push_back(cells(next));
    });
    return all;
  }

  [[nodiscard]] Symmetries symmetries() const {
    const Cells roles(std::ranges::max(goal_) + 1, 0);
    Symmetries all{{4, counting(4 * size())}, roles, {}};
    for (Cells places = counting(size()); all.candidates.size() < size();) {
      all.candidates.push_back({places, roles});
      std::ranges::rotate(places, places.begin() + 1);
    }
    return all;
  }

  static Cells counting(std::size_t size) {
    Cells cells(size);
    std::iota(cells.begin(), cells.end(), 0);
    return cells;
  }

 private:
  /// Knows only which cells hold 0, and turns either way.
  class Zeros final : public Pattern {
   public:
    Zeros(std::size_t size, std::uint32_t goal) : size_(size), goal_(goal) {}
    [[nodiscard]] std::string name() const override { return "zeros"; }
    [[nodiscard]] std::size_t entries() const override { return std::size_t{1} << size_; }
    [[nodiscard]] int hidden_bits() const override { return 0; }
    [[nodiscard]] std::uint32_t goal() const override { return goal_; }

    void expand(std::span<const std::uint32_t> states,
                std::vector<std::uint32_t>& next) const override {
      for (const std::uint32_t state : states) {
        for (std::size_t cell = 0; cell < size_; ++cell) {
          next.push_back(turned(state, cell, size_, 1));
          next.push_back(turned(next.back(), cell, size_, 1));
        }
      }
    }

   private:
    std::size_t size_;
    std::uint32_t goal_;
  };

  static Word turned(Word state, std::size_t cell, std::size_t size, std::size_t bits) {
    const Word mask = (Word{1} << bits) - 1;
    Word next = state;
    for (std::size_t step = 0; step < 3; ++step) {
      const std::size_t from = bits * ((cell + step) % size);
      const std::size_t to = bits * ((cell + ((step + 1) % 3)) % size);
      next = (next & ~(mask << to)) | (((state >> from) & mask) << to);
    }
    return next;
  }

  [[nodiscard]] std::size_t size() const { return goal_.size(); }

  [[nodiscard]] std::uint32_t zeros_of(State state) const {
    std::uint32_t zeros = 0;
    for (std::size_t cell = 0; cell < size(); ++cell)
      zeros |= (((state >> (4 * cell)) & 15) == 0 ? 1 : 0) << cell;
    return zeros;
  }

  Cells first_;
  Cells goal_;
  State goal_state_ = from_cells(goal_);
  bool undirected_;
  std::shared_ptr<const Pattern> zeros_;
};

}  // namespace parproof::tests
