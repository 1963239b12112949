#pragma once

#include <numeric>
#include <utility>

#include "bounds.hpp"
#include "drawing.hpp"
#include "level_file.hpp"
#include "notation.hpp"
#include "packed_board.hpp"

namespace parproof::tiles {

constexpr Abilities tile_abilities = {Ability::packed,      Ability::undoable, Ability::reversible,
                                      Ability::bounded,     Ability::refuting, Ability::in_place,
                                      Ability::abstractable};

template <class Packed, class Bound>
class TilePuzzle {
 public:
  struct State {
    Packed board{};
    int blank = 0;
    int manhattan = 0;
    [[no_unique_address]] typename Bound::Trace trace{};

    bool operator==(const State& other) const { return board == other.board; }
  };

  struct Move {
    int target;  ///< Where the blank goes,
    int source;  ///< and where it was.
  };

  static constexpr Abilities abilities = tile_abilities;

  TilePuzzle(Grid grid, Cells start, Bound bound)
      : grid_(grid), start_(std::move(start)), bound_(std::move(bound)) {
    for (int place = 0; place < grid.size(); ++place) {
      for (int tile = 1; tile < grid.size(); ++tile)
        distances_[tile][place] = static_cast<std::int8_t>(grid.distance(tile, place));
      for (int direction = 3; direction >= 0; --direction) {
        const int target = grid.neighbour(place, direction);
        for (int from = 0; target >= 0 && from < grid.size(); ++from) {
          if (from != target) exits_[from][place] = (exits_[from][place] << 8) | (target + 1);
        }
      }
    }
  }

  [[nodiscard]] Abilities applicable() const {
    return patterns().empty() ? abilities.without(Ability::abstractable) : abilities;
  }

  [[nodiscard]] State start() const { return state_of(Packed(start_)); }
  static bool solved(const State& state) { return state.manhattan == 0; }
  void goals(const auto& emit) const {
    Cells goal(grid_.size());
    std::iota(goal.begin(), goal.end(), 0);
    emit(state_of(Packed(goal)));
  }

  void moves(const State& state, const auto& emit) const {
    moves_after(state, {state.blank, state.blank}, emit);
  }

  void moves_after(const State& state, const Move& last, const auto& emit) const {
    const int blank = state.blank;
    for (unsigned exits = exits_[last.source][blank]; exits != 0; exits >>= 8)
      emit(Move{static_cast<int>(exits & 0xFF) - 1, blank});
  }

  /// Returns the Manhattan distance before.
  int apply(State& state, const Move& move) const {
    const int tile = slide(state, move.target, move.source);
    return std::exchange(state.manhattan, state.manhattan + distances_[tile][move.source] -
                                              distances_[tile][move.target]);
  }

  void undo(State& state, const Move& move, int manhattan) const {
    slide(state, move.source, move.target);
    state.manhattan = manhattan;
  }

  static bool undoes(const Move& last, const Move& move) { return move.target == last.source; }

  void successors(const State& state, const auto& emit) const {
    moves(state, [&](const Move& move) {
      State next = state;
      apply(next, move);
      emit(move, next);
    });
  }

  static std::size_t key_words() { return Packed::words; }
  static void pack(const State& state, Word* key) { state.board.pack(key); }
  [[nodiscard]] State unpack(const Word* key) const { return state_of(Packed(key)); }

  [[nodiscard]] int lower_bound(const State& state) const {
    return bound_.bound(state.trace, state.board, state.manhattan);
  }
  [[nodiscard]] Patterns patterns() const { return bound_.patterns(); }
  [[nodiscard]] std::string refutation(const State& state) const {
    return parity_fault(grid_, cells(state));
  }
  [[nodiscard]] Cells cells(const State& state) const {
    Cells board(grid_.size());
    for (int place = 0; place < grid_.size(); ++place) board[place] = state.board[place];
    return board;
  }

  Step play(State& state, std::string_view text) const {
    Cells board = cells(state);
    Step step = play_move(grid_, board, text);
    state = state_of(Packed(board));
    return step;
  }

  [[nodiscard]] std::string move_text(const State& /*state*/, const Move& move) const {
    int direction = 0;
    while (grid_.neighbour(move.source, direction) != move.target) ++direction;
    return {direction_names[direction]};
  }

  [[nodiscard]] std::string state_text(const State& state) const {
    return board_text(grid_, cells(state), '/');
  }
  [[nodiscard]] std::string level_text(const State& state) const {
    return write_level(grid_, cells(state));
  }
  [[nodiscard]] Picture picture(const State& state) const { return draw(grid_, cells(state)); }

 private:
  /// Moves the tile at `from` into the blank, and returns it.
  int slide(State& state, int from, int to) const {
    const int tile = state.board.slide(from, to);
    state.blank = from;
    bound_.move(state.trace, tile, from, to);
    return tile;
  }

  [[nodiscard]] State state_of(Packed board) const {
    State state{board};
    for (int place = 0; place < grid_.size(); ++place) {
      const int tile = board[place];
      state.manhattan += distances_[tile][place];
      if (tile == 0) {
        state.blank = place;
      } else {
        bound_.move(state.trace, tile, 0, place);
      }
    }
    return state;
  }

  Grid grid_;
  Cells start_;
  Bound bound_;
  std::array<std::array<std::int8_t, 32>, most_places> distances_{};
  /// By where the blank was and where it is: a byte for each other neighbour, its place plus one.
  std::array<std::array<unsigned, 32>, most_places> exits_{};
};

}  // namespace parproof::tiles
