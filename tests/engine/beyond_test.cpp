#include "engine/graph_puzzle.hpp"
#include "search/beam.hpp"
#include "search/layered/layered.hpp"
#include "search/shorten.hpp"
#include "support/support.hpp"

// What the engine does where plain exact search is out of reach.

namespace parproof::tests {
namespace {

/// A token on an endless grid, far from home.
struct Wanderer {
  using State = std::pair<int, int>;
  using Move = char;
  static constexpr Abilities abilities = {Ability::guided};

  static State start() { return {150, -90}; }
  static bool solved(const State& state) { return state == State{0, 0}; }
  static int estimate(const State& state) {
    return 7 * (std::abs(state.first) + std::abs(state.second));
  }
  static void successors(const State& state, const auto& emit) {
    emit('E', State{state.first + 1, state.second});
    emit('W', State{state.first - 1, state.second});
    emit('N', State{state.first, state.second + 1});
    emit('S', State{state.first, state.second - 1});
  }
};

TEST(Beam, FollowsTheEstimateAndClaimsNoProof) {
  for (const Options& options : {Options{.algorithm = "beam:width=3"}, Options{.any = true}}) {
    const auto result = solve(Wanderer{}, options);
    EXPECT_EQ(result.status, Status::bounded);
    EXPECT_EQ(result.length(), 240);
    EXPECT_LT(result.lower_bound, 100);
    EXPECT_LT(result.statistics.expanded, 30'000U);
  }
}

TEST(Beam, IsNeverWrongAtAnyWidth) {
  int proofs = 0;
  for (std::uint64_t seed = 0; seed < 150; ++seed) {
    const GraphPuzzle puzzle({80, 130, seed % 2 == 0, 1}, seed);
    for (const char* algorithm : {"beam:width=1", "beam:width=4", "beam"}) {
      const auto result = solve(puzzle, {.algorithm = algorithm, .threads = 1});
      EXPECT_LE(result.lower_bound, puzzle.optimum());
      EXPECT_TRUE(result.status != Status::unsolvable ||
                  puzzle.optimum() == GraphPuzzle::unreachable);
      proofs += result.status == Status::optimal ? 1 : 0;
    }
  }
  EXPECT_GT(proofs, 100);
}

TEST(Automatic, ALimitedRunEndsWithBothBounds) {
  const auto result = solve(Wanderer{}, {.threads = 1, .node_limit = 80'000});
  EXPECT_EQ(result.status, Status::bounded);
  EXPECT_EQ(result.stopped_by, Limit::nodes);
  EXPECT_EQ(result.length(), 240);
  EXPECT_GT(result.lower_bound, 150);
}

TEST(Shortening, CutsDetours) {
  const Wanderer puzzle;
  detail::Context context({});
  const detail::Space space(
      std::make_shared<detail::Bridge<Wanderer>>(puzzle, Wanderer::State{0, 3}, context), context);
  detail::KeyPath path = space.start();
  EdgeBatch batch;
  for (const std::size_t move : {0, 0, 2, 0, 3, 3, 3, 3, 3, 1, 1, 1, 2}) {
    space.expand(detail::Direction::forward, detail::Keys(path).last(1), batch);
    path.push_back(batch.keys()[move]);
  }
  detail::SearchBounds bounds(space, context);
  bounds.offer(path);
  ASSERT_EQ(detail::Solution::validate(space, path).actions().size(), 13U);
  detail::shorten_solution(bounds, 40);
  EXPECT_EQ(bounds.upper_bound(), 3);
}

TEST(Automatic, ShortOfMemoryItGetsSlowerOnAnyThreadsButNotWrong) {
  int beyond = 0;
  for (std::uint64_t seed = 0; seed < 6; ++seed) {
    const GraphPuzzle puzzle({30'000, seed % 2 == 0 ? 60'000U : 120'000U, seed % 2 == 0, 64}, seed);
    if (puzzle.optimum() == GraphPuzzle::unreachable) continue;
    for (const std::size_t bytes : {150'000, 300'000}) {
      beyond += solve(puzzle, {.algorithm = "bidirectional", .memory_limit = bytes}).stopped_by ==
                        Limit::memory
                    ? 1
                    : 0;
      const auto result =
          solve(puzzle, {.threads = 1 + static_cast<unsigned>(seed / 3), .memory_limit = bytes});
      EXPECT_EQ(result.status, Status::optimal);
      EXPECT_EQ(result.length(), puzzle.optimum());
    }
  }
  EXPECT_GE(beyond, 4);
}

}  // namespace
}  // namespace parproof::tests
