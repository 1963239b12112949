#include "parproof/explore.hpp"
#include "parproof/parproof.hpp"
#include "support/support.hpp"
#include "team.hpp"

namespace parproof::tests {

namespace {

/// A lattice in six dimensions, whose moves have seeded costs. Its tiers are large
/// enough for threads to share them. The bound is admissible and not consistent.
struct TollLattice {
  using State = Word;
  using Move = int;
  static constexpr Abilities abilities = {Ability::packed, Ability::costed, Ability::two_costs,
                                          Ability::bounded};
  static constexpr int dimensions = 6;
  static constexpr int side = 6;

  std::uint64_t seed = 0;
  bool has_goal = true;

  [[nodiscard]] Abilities applicable() const {
    return seed % 2 == 0 ? abilities.without(Ability::two_costs) : abilities;
  }
  static State start() { return 0; }
  [[nodiscard]] bool solved(State state) const { return has_goal && steps_left(state) == 0; }

  static void successors(State state, const auto& emit) {
    for (int axis = 0; axis < dimensions; ++axis) {
      const Word unit = Word{1} << (8 * axis);
      if (at(state, axis) + 1 < side) emit(2 * axis, state + unit);
      if (at(state, axis) > 0) emit((2 * axis) + 1, state - unit);
    }
  }

  [[nodiscard]] MoveCost cost(State state, Move move) const {
    const std::uint64_t draw = Random(seed + (state * 16) + move).next();
    return {1 + static_cast<int>(draw % 2), static_cast<int>(draw / 2 % 16 / 15)};
  }
  static int lower_bound(State state) { return state % 3 == 0 ? steps_left(state) / 8 : 0; }

  static std::size_t key_words() { return 1; }
  static void pack(State state, Word* key) { *key = state; }
  static State unpack(const Word* key) { return *key; }

  static int at(State state, int axis) { return static_cast<int>((state >> (8 * axis)) & 255); }
  static int steps_left(State state) {
    int steps = 0;
    for (int axis = 0; axis < dimensions; ++axis) steps += side - 1 - at(state, axis);
    return steps;
  }
};

TEST(AStar, ThreadsGiveTheCostsOfOne) {
  for (const std::uint64_t seed : {0, 1}) {
    const auto alone = solve(TollLattice{seed}, {.algorithm = "astar", .threads = 1});
    const auto shared = solve(TollLattice{seed}, {.algorithm = "astar", .threads = 3});
    EXPECT_EQ(alone.status, Status::optimal);
    EXPECT_EQ(shared.status, Status::optimal);
    EXPECT_EQ(shared.cost, alone.cost);
    EXPECT_EQ(shared.second_cost, alone.second_cost);
  }
}

TEST(AStar, ThreadsReachEveryStateOfAnUnsolvableLevel) {
  const auto result = solve(TollLattice{0, false}, {.algorithm = "astar", .threads = 2});
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_EQ(result.statistics.stored, 6U * 6 * 6 * 6 * 6 * 6);
}

TEST(StateMaps, ThreadsGiveTheGraphOfOne) {
  const auto start =
      level_of("dice", "3\n3\nBASIC|BASIC|NONE\n4,0,1,3,0,2,1,3,2\n0,0,1,1,2,2,3,3,4\n").start();
  const Exploration alone = explore(*start, {.list = 3}, {.threads = 1});
  const Exploration shared = explore(*start, {.list = 3}, {.threads = 3});
  EXPECT_EQ(shared.states, 22'680U);  // 9! / 2^4
  EXPECT_EQ(shared.transitions, alone.transitions);
  EXPECT_EQ(shared.per_depth, alone.per_depth);
  EXPECT_EQ(shared.solutions.value().listed, alone.solutions.value().listed);
  EXPECT_EQ(shared.structure.value().random_win, alone.structure.value().random_win);
  EXPECT_EQ(shared.structure.value().components, 2U);
}

TEST(Bae, ThreadsGiveTheCostOfOne) {
  const auto start = level_of("tiles", "tiles\n5 2 9 7\n12 0 1 14\n13 8 6 3\n4 15 11 10\n").start();
  const auto shared = solve(*start, {.algorithm = "bae", .threads = 3});
  EXPECT_EQ(optimum_of(shared), optimum_of(solve(*start)));
  EXPECT_GT(shared.statistics.stored, 40'000U);  // Enough for rounds to be shared.
}

TEST(Teams, RunEveryTaskOnceARoundAndPassOnFailures) {
  detail::Team team(3);
  std::vector<int> runs(50);
  for (std::size_t count = 0; count <= runs.size(); ++count) {
    EXPECT_TRUE(team.for_each(count, [&](unsigned worker, std::size_t index) {
      ++runs[index];
      return worker < std::min<std::size_t>(3, count);
    }));
    const auto fail = [](unsigned, std::size_t) -> bool { throw std::range_error("planted"); };
    EXPECT_THROW(team.for_each(4, fail), std::range_error);
  }
  for (int index = 0; index < 50; ++index) EXPECT_EQ(runs[index], 50 - index);
}

}  // namespace

}  // namespace parproof::tests
