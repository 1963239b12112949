#pragma once

#include <utility>

#include "bounds.hpp"
#include "drawing.hpp"
#include "level_file.hpp"
#include "move_table.hpp"
#include "notation.hpp"
#include "packed_board.hpp"

namespace parproof::tiles {

constexpr Abilities tile_abilities = {
    Ability::packed,       Ability::undoable,  Ability::reversible,
    Ability::bounded,      Ability::refuting,  Ability::in_place,
    Ability::abstractable, Ability::two_ended, Ability::costed};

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

  using Move = tiles::Move;

  static constexpr Abilities abilities =
      Bound::is_heavy ? tile_abilities : tile_abilities.without(Ability::costed);

  TilePuzzle(const Design& design, Bound bound)
      : table_(move_table(design.grid, homes_in(design.goal))),
        grid_(design.grid),
        start_(design.start),
        goal_(design.goal),
        bound_(std::move(bound)) {
    const Board homes = homes_in(goal_);
    for (int tile = 1; tile < grid_.size(); ++tile) {
      for (int place = 0; place < grid_.size(); ++place)
        distances_[tile][place] = static_cast<std::int8_t>(grid_.distance(homes[tile], place));
    }
  }

  [[nodiscard]] Abilities applicable() const {
    return patterns().empty() ? abilities.without(Ability::abstractable) : abilities;
  }

  [[nodiscard]] State start() const { return state_of(Packed(start_)); }
  static bool solved(const State& state) { return state.manhattan == 0; }
  void goals(const auto& emit) const { emit(state_of(Packed(goal_))); }

  void moves(const State& state, const auto& emit) const {
    const Move first = move_of(state.blank, 0);
    for (Move move = first; move < first + 4; ++move) {
      if (table_[move].target >= 0) emit(move);
    }
  }

  [[nodiscard]] const FewMoves<Move, 3>& moves_after(const State& /*state*/, Move last) const {
    return table_[last].onward;
  }

  /// Returns the Manhattan distance before.
  int apply(State& state, Move move) const {
    const MoveFacts& facts = table_[move];
    const int tile = move_tile(state, facts.target, facts.source);
    return std::exchange(state.manhattan, state.manhattan + facts.gain[tile]);
  }

  void undo(State& state, Move move, int manhattan) const {
    move_tile(state, table_[move].source, table_[move].target);
    state.manhattan = manhattan;
  }

  static bool undoes(Move last, Move move) { return direction_of(last) + direction_of(move) == 3; }

  void successors(const State& state, const auto& emit) const {
    moves(state, [&](Move move) {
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
  [[nodiscard]] int cost(const State& state, Move move) const {
    return weight_of(state.board[table_[move].target]);
  }

  /// Manhattan distances, since pattern databases that hide the blank are not consistent.
  [[nodiscard]] auto end_bounds(const State& start) const {
    return [this, origins = homes_in(cells(start))](const State& state) {
      EndBounds bounds;
      for (int place = 0; place < grid_.size(); ++place) {
        const int tile = state.board[place];
        bounds.to_goal += weight_of(tile) * distances_[tile][place];
        if (tile != 0) bounds.from_start += weight_of(tile) * grid_.distance(origins[tile], place);
      }
      return bounds;
    };
  }

  [[nodiscard]] Patterns patterns() const { return bound_.patterns(); }
  [[nodiscard]] std::string refutation(const State& state) const {
    return parity_fault(grid_, cells(state), goal_);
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

  static std::string move_text(const State& /*state*/, Move move) {
    return {direction_names[direction_of(move)]};
  }

  [[nodiscard]] std::string state_text(const State& state) const {
    return board_text(grid_, cells(state), '/');
  }
  [[nodiscard]] std::string level_text(const State& state) const {
    return write_level({grid_, cells(state), goal_}, Bound::is_heavy);
  }
  [[nodiscard]] Picture picture(const State& state) const {
    return draw(grid_, cells(state), homes_in(goal_));
  }
  [[nodiscard]] Briefing briefing() const { return brief(grid_, goal_, Bound::is_heavy); }

 private:
  static int weight_of(int tile) { return Bound::is_heavy ? tile : 1; }

  /// Moves the tile at `from` into the blank, and returns it.
  int move_tile(State& state, int from, int to) const {
    const int tile = state.board.slide(from, to);
    state.blank = from;
    bound_.move(state.trace, tile, from, to);
    return tile;
  }

  [[nodiscard]] State state_of(Packed board) const {
    State state{board};
    for (int place = 0; place < grid_.size(); ++place) {
      const int tile = board[place];
      if (tile == 0) {
        state.blank = place;
      } else {
        state.manhattan += distances_[tile][place];
        bound_.put(state.trace, tile, place);
      }
    }
    return state;
  }

  MoveTable table_;
  Grid grid_;
  Cells start_;
  Cells goal_;
  Bound bound_;
  std::array<std::array<std::int8_t, most_places>, most_places> distances_{};
};

}  // namespace parproof::tiles
