#include "parproof/parproof.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

/// A seeded tree of one to three branches a node, with lost states and an uneven bound. Solved
/// states are rare, and lie at `depth` or below.
struct Thicket {
  struct State {
    Word name;
    int depth;

    bool operator==(const State&) const = default;
  };
  using Move = Word;
  static constexpr Abilities abilities = {Ability::packed, Ability::bounded, Ability::failing,
                                          Ability::in_place};

  Word seed;
  int depth;

  [[nodiscard]] State start() const { return {seed, 0}; }
  [[nodiscard]] bool solved(const State& state) const {
    return state.depth >= depth && state.name % 1009 == 0;
  }
  static bool failed(const State& state) { return state.depth > 4 && state.name % 11 == 0; }
  [[nodiscard]] int lower_bound(const State& state) const {
    return std::clamp(depth - state.depth, 0, static_cast<int>(state.name % 5));
  }

  static void moves(const State& state, const auto& emit) {
    for (Move move = 0, last = state.name % 3; move <= last; ++move) emit(move);
  }
  static State apply(State& state, Move move) {
    return std::exchange(state, {Random(state.name + move).next(), state.depth + 1});
  }
  static void undo(State& state, Move /*move*/, const State& before) { state = before; }
  static bool undoes(Move /*last*/, Move /*move*/) { return false; }
  static void successors(const State& state, const auto& emit) {
    moves(state, [&](Move move) {
      State next = state;
      apply(next, move);
      emit(move, next);
    });
  }

  static std::size_t key_words() { return 2; }
  static void pack(const State& state, Word* key) {
    key[0] = state.name;
    key[1] = state.depth;
  }
  static State unpack(const Word* key) { return {key[0], static_cast<int>(key[1])}; }
};

struct BatchedThicket : Thicket {
  static FewMoves<Move, 3> moves_after(const State& state, Move /*last*/) {
    return {{0, 1, 2}, static_cast<unsigned>(state.name % 3) + 1};
  }
};

static_assert(detail::Batchable<BatchedThicket> && !detail::Batchable<Thicket>);

TEST(BatchedDfs, GivesTheMovesAndCountsOfTheOrderedSearch) {
  const Options options{.algorithm = "idastar", .threads = 1};
  for (Word seed = 0; seed < 12; ++seed) {
    const Thicket puzzle{seed, 8 + static_cast<int>(seed)};
    const auto ordered = solve(puzzle, options);
    const auto surveyed = solve(BatchedThicket{puzzle}, options);
    ASSERT_EQ(ordered.status, Status::optimal) << seed;
    EXPECT_EQ(surveyed.moves, ordered.moves) << seed;
    EXPECT_EQ(surveyed.statistics.expanded, ordered.statistics.expanded) << seed;
    EXPECT_EQ(surveyed.statistics.generated, ordered.statistics.generated) << seed;
  }
}

TEST(BatchedDfs, ANodeLimitFallsWhereItDoesInTheOrderedSearch) {
  for (Word seed = 0; seed < 6; ++seed) {
    const Thicket puzzle{seed, 16};
    Options options{.algorithm = "idastar", .threads = 1};
    const std::uint64_t needed = solve(puzzle, options).statistics.expanded;
    for (const std::uint64_t limit : {needed / 2, needed - 1, needed}) {
      options.node_limit = limit;
      const auto surveyed = solve(BatchedThicket{puzzle}, options);
      EXPECT_EQ(surveyed.status, limit == needed ? Status::optimal : Status::unknown) << seed;
      EXPECT_EQ(surveyed.statistics.expanded, limit) << seed;
      EXPECT_EQ(surveyed.statistics.generated, solve(puzzle, options).statistics.generated) << seed;
    }
  }
}

TEST(BatchedDfs, ThreadsFindTheSameLength) {
  const Thicket puzzle{1, 18};
  EXPECT_EQ(optimum_of(solve(BatchedThicket{puzzle}, {.algorithm = "idastar", .threads = 3})),
            optimum_of(solve(puzzle, {.algorithm = "bfs"})));
}

}  // namespace
}  // namespace parproof::tests
