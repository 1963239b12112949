#pragma once

#include <algorithm>
#include <memory>
#include <utility>

#include "notation.hpp"
#include "patterns.hpp"

namespace parproof::tiles {

constexpr Abilities tile_abilities = {Ability::packed,      Ability::undoable, Ability::reversible,
                                      Ability::bounded,     Ability::refuting, Ability::in_place,
                                      Ability::abstractable};

/// The Manhattan distance alone, for which a board needs nothing more.
struct PlainBound {
  struct Trace {};

  static void move(Trace& /*trace*/, int /*tile*/, int /*from*/, int /*to*/) {}
  static int bound(const Trace& /*trace*/, const Board& /*board*/, int manhattan) {
    return manhattan;
  }
  static Patterns patterns() { return {}; }
};

/// Linear conflicts, or pattern databases. Until their tables are ready it is the Manhattan
/// distance.
class StrongBound {
 public:
  /// The entries of a board, and of its mirror image in the diagonal, which is as far from the
  /// goal.
  using Trace = std::array<std::array<std::uint32_t, most_groups>, 2>;

  /// Without a partition, it counts conflicts.
  StrongBound(Grid grid, std::shared_ptr<const Partition> partition)
      : grid_(grid), partition_(std::move(partition)) {
    for (int place = 0; place < grid.size(); ++place) {
      mirror_[place] = grid.rows == grid.columns
                           ? (place % grid.columns * grid.columns) + (place / grid.columns)
                           : place;
    }
  }

  void move(Trace& trace, int tile, int from, int to) const {
    if (!partition_) return;
    trace[0][partition_->group[tile]] ^= (from ^ to) << partition_->shift[tile];
    trace[1][partition_->group[mirror_[tile]]] ^= (mirror_[from] ^ mirror_[to])
                                                  << partition_->shift[mirror_[tile]];
  }

  [[nodiscard]] int bound(const Trace& trace, const Board& board, int manhattan) const {
    if (!partition_) return manhattan + conflict_moves(grid_, board);
    std::array<int, 2> sums{};
    std::size_t group = 0;
    for (const auto& pattern : partition_->patterns) {
      const std::uint8_t* table = pattern->table();
      if (table == nullptr) return manhattan;
      sums[0] += table[trace[0][group]];
      sums[1] += table[trace[1][group++]];
    }
    return std::max(sums[0], sums[1]);
  }

  [[nodiscard]] Patterns patterns() const { return partition_ ? partition_->patterns : Patterns{}; }

 private:
  Grid grid_;
  std::shared_ptr<const Partition> partition_;
  std::array<std::uint8_t, most_places> mirror_{};
};

template <class Bound>
class TilePuzzle {
 public:
  struct State {
    Board board{};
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
      for (int direction = 0; direction < 4; ++direction) {
        if (grid.neighbour(place, direction) >= 0) exits_[place] |= 1U << direction;
      }
    }
  }

  [[nodiscard]] Abilities applicable() const {
    return patterns().empty() ? abilities.without(Ability::abstractable) : abilities;
  }

  [[nodiscard]] State start() const {
    return state_of([&](int place) { return start_[place]; });
  }
  static bool solved(const State& state) { return state.manhattan == 0; }
  void goals(const auto& emit) const {
    emit(state_of([](int place) { return place; }));
  }

  void moves(const State& state, const auto& emit) const {
    // Four calls, so that each direction's branches are predicted apart.
    const int blank = state.blank;
    const int columns = grid_.columns;
    const unsigned exits = exits_[blank];
    if ((exits & 1) != 0) emit(Move{blank - columns, blank});
    if ((exits & 2) != 0) emit(Move{blank - 1, blank});
    if ((exits & 4) != 0) emit(Move{blank + 1, blank});
    if ((exits & 8) != 0) emit(Move{blank + columns, blank});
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

  /// Four bits a place in one word, or five in two, with the last place's tile left to be worked
  /// out.
  [[nodiscard]] std::size_t key_words() const { return grid_.size() <= 16 ? 1 : 2; }

  void pack(const State& state, Word* key) const {
    std::fill_n(key, key_words(), 0);
    for (int place = 0; place + 1 < grid_.size(); ++place)
      key[word_of(place)] |= Word{state.board[place]} << shift_of(place);
  }

  [[nodiscard]] State unpack(const Word* key) const {
    int rest = grid_.size() * (grid_.size() - 1) / 2;
    return state_of([&](int place) {
      if (place + 1 == grid_.size()) return rest;
      const auto tile =
          static_cast<int>((key[word_of(place)] >> shift_of(place)) & (key_words() == 1 ? 15 : 31));
      rest -= tile;
      return tile;
    });
  }

  [[nodiscard]] int lower_bound(const State& state) const {
    return bound_.bound(state.trace, state.board, state.manhattan);
  }
  [[nodiscard]] Patterns patterns() const { return bound_.patterns(); }
  [[nodiscard]] std::string refutation(const State& state) const {
    return parity_fault(grid_, cells(state));
  }
  [[nodiscard]] Cells cells(const State& state) const {
    return {state.board.begin(), state.board.begin() + grid_.size()};
  }

  Step play(State& state, std::string_view text) const {
    Cells board = cells(state);
    Step step = play_move(grid_, board, text);
    state = state_of([&](int place) { return board[place]; });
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
    return "tiles\n" + board_text(grid_, cells(state), '\n') + '\n';
  }
  [[nodiscard]] Picture picture(const State& state) const { return draw(grid_, cells(state)); }

 private:
  [[nodiscard]] int word_of(int place) const { return key_words() == 1 ? 0 : place / 12; }
  [[nodiscard]] int shift_of(int place) const {
    return key_words() == 1 ? 4 * place : 5 * (place % 12);
  }

  /// Moves the tile at `from` into the blank, and returns it.
  int slide(State& state, int from, int to) const {
    const auto tile = std::exchange(state.board[from], 0);
    state.board[to] = tile;
    state.blank = from;
    bound_.move(state.trace, tile, from, to);
    return tile;
  }

  /// Asks for the places in order.
  [[nodiscard]] State state_of(const auto& tile_at) const {
    State state;
    for (int place = 0; place < grid_.size(); ++place) {
      const int tile = state.board[place] = static_cast<std::uint16_t>(tile_at(place));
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
  std::array<unsigned, most_places> exits_{};  // One bit for each direction.
};

}  // namespace parproof::tiles
