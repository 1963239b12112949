#pragma once

#include <array>
#include <climits>
#include <compare>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/random.hpp"
#include "parproof/work_budget.hpp"

namespace parproof {

/// The unit of a packed state.
using Word = std::uint64_t;

/// What a move costs. The second part only breaks ties.
struct MoveCost {
  int first = 1;
  int second = 0;

  auto operator<=>(const MoveCost&) const = default;
};

/// What a puzzle can offer beyond the core. Each has a concept below, which is its contract.
enum class Ability : std::uint8_t {
  packed,
  undoable,
  reversible,
  bounded,
  guided,
  failing,
  refuting,
  in_place,
  permuting,
  symmetric,
  pruned,
  covering,  ///< See <parproof/cover.hpp>.
  scored,
  chance,
  stochastic,
  abstractable,  ///< See <parproof/pattern.hpp>.
  incomplete,
  costed,
  two_costs,
  compound,  ///< See <parproof/position.hpp>.
  two_ended,
  deadlocks,
};

/// A puzzle lists its abilities in `static constexpr Abilities abilities`. If some hold only for
/// certain levels, `Abilities applicable() const` gives those that hold for this one.
class Abilities {
 public:
  constexpr Abilities() = default;
  constexpr Abilities(std::initializer_list<Ability> list) {
    for (const Ability ability : list) bits_ |= bit(ability);
  }

  [[nodiscard]] constexpr bool has(Ability ability) const { return (bits_ & bit(ability)) != 0; }

  [[nodiscard]] constexpr Abilities without(Ability ability) const {
    return Abilities(bits_ & ~bit(ability));
  }

  [[nodiscard]] constexpr Abilities operator&(Abilities other) const {
    return Abilities(bits_ & other.bits_);
  }

  [[nodiscard]] std::vector<std::string_view> names() const;

 private:
  constexpr explicit Abilities(std::uint32_t bits) : bits_(bits) {}
  static constexpr std::uint32_t bit(Ability ability) { return 1U << static_cast<int>(ability); }

  std::uint32_t bits_ = 0;
};

namespace detail {
/// Stands for the engine's callbacks in the concepts.
struct AnyCallback {
  void operator()(const auto&... /*arguments*/) const {}
};
}  // namespace detail

/// The core, which is enough for breadth-first search. `successors` calls `emit(move, next)` for
/// the legal moves, always in the same order; of moves with the same result, the cheapest is
/// enough. Every move costs one, unless the puzzle is `Costed`. Unless the puzzle is `Packed`,
/// `absl::Hash` or `std::hash` must take a state. All functions may be called from several threads
/// at once, unless the puzzle has `static constexpr bool single_threaded = true`.
template <class P>
concept Puzzle =
    std::copyable<typename P::State> && std::equality_comparable<typename P::State> &&
    std::copyable<typename P::Move> && requires(const P& puzzle, const typename P::State& state) {
      { puzzle.start() } -> std::convertible_to<typename P::State>;
      { puzzle.solved(state) } -> std::convertible_to<bool>;
      puzzle.successors(state, detail::AnyCallback{});
    };

/// For moves that need working memory, or that can take long. Searches then call
/// `successors(state, scratch, emit)`, and `predecessors` likewise if it has that form, with a
/// scratch that nothing else is using. The plain forms must give the same.
template <class P>
concept UsesScratch =
    requires(const P& puzzle, const typename P::State& state, typename P::Scratch& scratch) {
      { puzzle.make_scratch(WorkBudget()) } -> std::same_as<typename P::Scratch>;
      puzzle.successors(state, scratch, detail::AnyCallback{});
    };

/// A state fits `key_words()` words, all of which `pack` writes. Equal states, and only those,
/// have equal keys.
template <class P>
concept Packed = requires(const P& puzzle, const typename P::State& state, Word* key) {
  { puzzle.key_words() } -> std::convertible_to<std::size_t>;
  puzzle.pack(state, key);
  { puzzle.unpack(static_cast<const Word*>(key)) } -> std::convertible_to<typename P::State>;
};

// `Ability::undoable` needs no function. It promises that one move can undo any move, so
// that the state graph is undirected.

/// `goals(emit)` calls `emit(state)` for every solved state. Unless the puzzle is undoable,
/// `predecessors(state, emit)` calls `emit(previous)` for exactly the states one move before.
template <class P>
concept Reversible = requires(const P& puzzle) { puzzle.goals(detail::AnyCallback{}); } &&
                     (P::abilities.has(Ability::undoable) ||
                      requires(const P& puzzle, const typename P::State& state) {
                        puzzle.predecessors(state, detail::AnyCallback{});
                      });

/// `cost(state, move)` is a whole number from 0, or a `MoveCost`, whose second part counts only
/// with `Ability::two_costs`. A solution may cost less than `INT_MAX` in all. `predecessors` may
/// call `emit(previous, cost)`, which spares a search for the move.
template <class P>
concept Costed = requires(const P& puzzle, const typename P::State& state,
                          const typename P::Move& move) { MoveCost{puzzle.cost(state, move)}; };

/// Lower bounds on the cost from a state to a goal, and from the start to it; `INT_MAX` for none.
struct EndBounds {
  int to_goal = 0;
  int from_start = 0;
};

/// For search from both ends with a heuristic. `end_bounds(start)` returns a function from a state
/// to its `EndBounds`. Both must be consistent: a move lowers `to_goal`, and raises `from_start`,
/// by no more than its cost.
template <class P>
concept TwoEnded = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.end_bounds(state)(state) } -> std::convertible_to<EndBounds>;
};

/// `live_successors(state, scratch, emit)` is `successors` without some moves after which the
/// puzzle can no longer be solved.
template <class P>
concept DetectsDeadlocks =
    UsesScratch<P> &&
    requires(const P& puzzle, const typename P::State& state, typename P::Scratch& scratch) {
      puzzle.live_successors(state, scratch, detail::AnyCallback{});
    };

/// An admissible heuristic: `lower_bound` is never negative, and never more than the moves, or the
/// cost, that is left. `INT_MAX` marks a dead end.
template <class P>
concept Bounded = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.lower_bound(state) } -> std::convertible_to<int>;
};

/// `estimate` is smaller for more promising states, on any scale. No proof rests on it.
template <class P>
concept Guided = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.estimate(state) } -> std::convertible_to<int>;
};

/// `failed` is true for unsolved states in which the rules say that play is lost. Searches never
/// enter one. A dead end that you have only deduced belongs in `lower_bound`.
template <class P>
concept Failing = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.failed(state) } -> std::convertible_to<bool>;
};

/// `refutation` says why a state can never be solved, or is empty when the puzzle cannot tell.
/// It is asked once, about the start. A level that is also bounded and in place is searched depth
/// first, which is slow to find that a start which was not refuted cannot be solved.
template <class P>
concept Refuting = requires(const P& puzzle, const typename P::State& state) {
  { puzzle.refutation(state) } -> std::convertible_to<std::string>;
};

/// Real play can do more than searches see, as when it draws random numbers; `caveat` says what.
/// Solutions still hold, but the level is never called optimal or unsolvable. The plain form of
/// `successors` may end with further moves that a scratch's form leaves out.
template <class P>
concept Incomplete = requires(const P& puzzle) {
  { puzzle.caveat() } -> std::convertible_to<std::string>;
};

template <class Move, std::size_t Capacity>
struct FewMoves {
  static constexpr std::size_t capacity = Capacity;

  std::array<Move, Capacity> moves{};
  /// Only so many of the first are used. At most `Capacity`.
  unsigned count = 0;
};

/// For states that are costly to copy. `moves(state, emit)` calls `emit(move)` for the moves of
/// `successors`; the state may change during a call, but is restored before that call returns.
/// `undo` takes what `apply` returned. `undoes(last, move)` is true only if `move` leads straight
/// back. Where states are small and moves few, IDA* is faster if `moves_after(state, last)` returns
/// the other moves as `FewMoves`. Where moves are many, it is faster if `bound_after(state, move)`
/// gives what `lower_bound` would after the move.
template <class P>
concept InPlace =
    requires(const P& puzzle, typename P::State& state, const typename P::Move& move) {
      puzzle.moves(state, detail::AnyCallback{});
      puzzle.undo(state, move, puzzle.apply(state, move));
      { puzzle.undoes(move, move) } -> std::convertible_to<bool>;
    };

/// `skips(state, last, move)` is true for a move that need not be tried in the state to which
/// `last` has led, such as one that commutes with it and belongs before it. From every state, one
/// of the shortest solutions must have no such pair, and no move that undoes the last.
template <class P>
concept Pruned =
    requires(const P& puzzle, const typename P::State& state, const typename P::Move& move) {
      { puzzle.skips(state, move, move) } -> std::convertible_to<bool>;
    };

constexpr int no_move_limit = INT_MAX;

/// The aim is the most points within `moves_left(start)` moves, or before the moves run out in some
/// other way. `scored_successors(state, emit)` calls `emit(move, next, points)` for every legal
/// move, always in the same order. A state should not hold the score so far, so that lines of play
/// meet. `has_target` says whether `solved` marks a win, whose chance is then worth telling.
template <class P>
concept Scored = requires(const P& puzzle, const typename P::State& state) {
  puzzle.scored_successors(state, detail::AnyCallback{});
  { puzzle.moves_left(state) } -> std::convertible_to<int>;
  { puzzle.has_target() } -> std::convertible_to<bool>;
};

/// `choices(state, emit)` calls `emit(move, points)` for what the player may choose, always in the
/// same order, with the points that no luck can take away; a finished game has none. `sample` makes
/// such a move with draws from `random`, and returns its points. Neither may depend on draws that
/// are fixed in advance. A level that is also scored is judged by its expected score.
template <class P>
concept Chance = requires(const P& puzzle, typename P::State& state, const typename P::Move& move,
                          Random& random) {
  puzzle.choices(state, detail::AnyCallback{});
  { puzzle.sample(state, move, random) } -> std::convertible_to<int>;
};

/// Whose turn it is in a race, or who has won it.
struct Standing {
  /// Counted from 0.
  int player = 0;
  /// Where that player stands, as an index into `Race::places`.
  int place = 0;
};

/// A game in which chance makes every move; see also <parproof/race.hpp>. `successors` gives every
/// way in which a turn can go, even those with the same result, and none that cannot happen. Their
/// probabilities add up to one. Large games are analysed fastest if keys grow as play advances.
template <class P>
concept Stochastic = Chance<P> && requires(const P& puzzle, const typename P::State& state,
                                           const typename P::Move& move) {
  { puzzle.probability(state, move) } -> std::convertible_to<double>;
  { puzzle.standing(state) } -> std::convertible_to<Standing>;
};

/// A failure is a state that a `Failing` puzzle says is lost.
enum class StateKind : std::uint8_t { normal, solution, failure };

/// A row of cells, each holding a small number. Equal numbers are interchangeable.
using Cells = std::vector<std::uint16_t>;

/// A puzzle whose every move is always legal and always carries the cells in the same way.
struct Permutations {
  /// For each move, where each cell goes. The inverse of each move is among them.
  std::vector<Cells> moves;
  Cells goal;
};

/// `permutations()` describes the level; `cells` and `from_cells` convert its states.
template <class P>
concept Permuting = requires(const P& puzzle, const typename P::State& state, const Cells& cells) {
  { puzzle.permutations() } -> std::convertible_to<Permutations>;
  { puzzle.cells(state) } -> std::convertible_to<Cells>;
  { puzzle.from_cells(cells) } -> std::convertible_to<typename P::State>;
};

/// Where a packed state keeps its cells. A cell holds the number of its kind.
struct CellLayout {
  std::size_t bits_per_cell = 0;
  /// For each cell in turn, from its lowest bit up, that bit's place among the bits of the key.
  std::vector<std::uint16_t> key_bits;
};

/// A way to carry the cells that keeps the rules: moves from a state and from its image lead to
/// each other's images, once each kind is replaced by any kind with the role given here.
struct Symmetry {
  /// Where each cell goes.
  Cells places;
  /// For each kind, the role that it must have afterwards.
  Cells roles;
};

struct Symmetries {
  CellLayout layout;
  /// For each kind, a number for all that the rules see in it. The goal is no part of the rules.
  Cells roles;
  /// The identity among them. The engine finds those that suit a level's start and goal.
  std::vector<Symmetry> candidates;
};

/// For a packed puzzle whose state is its cells and nothing else.
template <class P>
concept Symmetric = Packed<P> && requires(const P& puzzle) {
  { puzzle.symmetries() } -> std::convertible_to<Symmetries>;
};

}  // namespace parproof
