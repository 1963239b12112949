#include <set>

#include "engine/carousel.hpp"
#include "support/support.hpp"

// What a proof rests on: it is named, it is checked, and plain search can confirm it.

namespace parproof::tests {
namespace {

/// What a search throws; empty if it gives a verdict.
std::string refusal_of(const auto& puzzle, const Options& options = {}) {
  try {
    solve(puzzle, options);
  } catch (const std::logic_error& error) {
    return error.what();
  }
  return {};
}

Carousel shifted_carousel(std::size_t size, std::ptrdiff_t shift, bool undirected) {
  Cells first = Carousel::counting(size);
  std::ranges::rotate(first, first.begin() + shift);
  return {first, Carousel::counting(size), undirected};
}

TEST(Techniques, AgreeWithPlainSearchOnDirectedAndUndirectedRings) {
  std::set<std::string> relied_on;
  int unsolvable = 0;
  for (std::uint64_t seed = 0; seed < 48; ++seed) {
    Random random(seed);
    Cells goal = Carousel::counting(6);
    for (std::uint16_t& kind : goal) kind %= seed % 3 == 0 ? 3 : 6;
    Cells first = goal;
    std::ranges::rotate(first, first.begin() + random.between(1, 5));
    if (seed % 4 < 2) random.shuffle(first);
    const Carousel puzzle(first, goal, seed % 2 == 0);
    const auto plain = solve(puzzle, {.algorithm = "bfs"});
    EXPECT_THAT(plain.relies_on, IsEmpty());
    unsolvable += plain.status == Status::unsolvable ? 1 : 0;
    for (const std::string algorithm : {"auto", "bidirectional", "astar", "idastar:prune=yes"}) {
      if (algorithm.starts_with("ida") && !plain.has_solution()) continue;
      const auto result = solve(puzzle, {.algorithm = algorithm, .cross_check = true});
      EXPECT_EQ(result.status, plain.status) << seed << algorithm;
      EXPECT_EQ(result.length(), plain.length()) << seed << algorithm;
      EXPECT_EQ(result.cross_checked, true);
      relied_on.insert(result.relies_on.begin(), result.relies_on.end());
    }
  }
  EXPECT_GT(unsolvable, 5);
  EXPECT_THAT(relied_on, ElementsAre("abstractable", "bounded", "pruned", "reversible", "symmetric",
                                     "undoable"));
}

TEST(Techniques, GroupTheoryRefutesAnOddShuffle) {
  Cells first = Carousel::counting(13);
  std::swap(first[0], first[5]);
  const auto result =
      solve(Carousel(first, Carousel::counting(13), true), {.node_limit = 1'000'000});
  EXPECT_EQ(result.status, Status::unsolvable);
  EXPECT_THAT(result.relies_on, ElementsAre("permuting"));
}

TEST(FalseAbility, IsNamedAndGivesNoVerdict) {
  for (const bool undirected : {false, true}) {
    Carousel gapped = shifted_carousel(7, 2, undirected);
    gapped.faults.has_gap = true;
    EXPECT_THAT(refusal_of(gapped), HasSubstr("'symmetric' is false"));
    EXPECT_EQ(refusal_of(gapped, {.techniques = {.symmetry = false}}), "");
    Carousel hasty = shifted_carousel(7, 2, undirected);
    hasty.faults.skips_neighbours = true;
    EXPECT_THAT(refusal_of(hasty, {.algorithm = "idastar:prune=yes"}),
                HasSubstr("'pruned' is false"));
  }
}

/// Two roads from 0 to the goal, one of them two moves longer. Each fault is off by default.
struct Roads {
  using State = int;
  using Move = int;
  static constexpr Abilities abilities = {Ability::packed, Ability::bounded, Ability::reversible,
                                          Ability::refuting};
  static constexpr int goal = 100'000;

  int length = 6;
  int overestimated = -1;
  int forgotten = -1;
  Word kept_bits = ~Word{0};
  int listed_goal = goal;
  bool refutes = false;

  static State start() { return 0; }
  static bool solved(State state) { return state == goal; }
  void goals(const auto& emit) const { emit(listed_goal); }

  /// The short road is the odd numbers.
  void successors(State state, const auto& emit) const {
    if (state == 0) emit(1, 1);
    if (state != goal)
      emit(2, state == (2 * length) - 3 || state == (2 * length) + 2 ? goal : state + 2);
  }

  void predecessors(State state, const auto& emit) const {
    if (state == goal) emit((2 * length) - 3);
    if (state != 0 && state != forgotten)
      emit(state == goal ? (2 * length) + 2 : std::max(0, state - 2));
  }

  [[nodiscard]] int lower_bound(State state) const {
    return state == overestimated ? 2 * length : 0;
  }
  [[nodiscard]] std::string refutation(State /*state*/) const {
    return refutes ? "it looks hard" : "";
  }
  static std::size_t key_words() { return 1; }
  void pack(State state, Word* key) const { *key = state & kept_bits; }
  static State unpack(const Word* key) { return static_cast<int>(*key); }
};

TEST(FalseAbility, OfEveryOtherKindIsNamed) {
  EXPECT_EQ(solve(Roads{}).length(), 6);
  EXPECT_THAT(refusal_of(Roads{.overestimated = 5}), HasSubstr("'bounded' is false"));
  EXPECT_THAT(refusal_of(Roads{.forgotten = 5}), HasSubstr("predecessors() of"));
  EXPECT_THAT(refusal_of(Roads{.kept_bits = 7}), HasSubstr("'packed' is false"));
  EXPECT_THAT(refusal_of(Roads{.listed_goal = 4}), HasSubstr("goals() gives"));
  EXPECT_THAT(refusal_of(Roads{.refutes = true}), HasSubstr("rests on [refuting]"));
}

TEST(CrossCheck, CatchesABoundThatOverestimatesFarFromBothEnds) {
  const Roads roads{.length = 600, .overestimated = 601};
  const auto fooled = solve(roads, {.algorithm = "astar"});
  EXPECT_EQ(fooled.length(), 602);
  EXPECT_THAT(fooled.relies_on, ElementsAre("bounded"));
  EXPECT_THAT(refusal_of(roads, {.algorithm = "astar", .cross_check = true}),
              HasSubstr("cross-check disagrees"));
}

TEST(CrossCheck, CatchesASymmetryThatFailsInOnePlace) {
  Carousel puzzle = shifted_carousel(9, 4, true);
  const auto moved = [&](Word state, std::initializer_list<std::size_t> cells) {
    for (const std::size_t cell : cells)
      puzzle.successors(state, [&](Carousel::Move move, Word next) {
        state = move == Carousel::Move{cell, 1} ? next : state;
      });
    return state;
  };
  int fooled = 0;
  for (std::size_t cell = 0; cell < 5; ++cell) {
    puzzle.faults.wormhole = {
        moved(puzzle.start(), {cell, cell + 2}),
        moved(Carousel::from_cells(Carousel::counting(9)), {cell + 4, cell + 2})};
    // The search itself notices a wormhole that it happens to enter.
    if (!refusal_of(puzzle).empty() || optimum_of(solve(puzzle)) <= 5) continue;
    ++fooled;
    EXPECT_THAT(refusal_of(puzzle, {.cross_check = true}),
                HasSubstr("relies on [reversible, symmetric, undoable]"));
  }
  EXPECT_GT(fooled, 0);
}

TEST(CrossCheck, IsFalseWhenALimitComesFirst) {
  const Carousel puzzle = shifted_carousel(9, 2, true);
  const auto result = solve(puzzle);
  EXPECT_EQ(result.cross_checked, std::nullopt);
  const auto hurried =
      solve(puzzle, {.node_limit = result.statistics.expanded + 100, .cross_check = true});
  EXPECT_EQ(hurried.status, Status::optimal);
  EXPECT_EQ(hurried.cross_checked, false);
}

TEST(Automatic, EndsOnEveryUnsolvableLevelOnWhichBreadthFirstSearchDoes) {
  int ended = 0;
  for (const bool undirected : {false, true}) {
    Cells first = Carousel::counting(8);
    std::swap(first[0], first[1]);
    const Carousel puzzle(first, Carousel::counting(8), undirected);
    for (std::size_t bytes = 200'000; bytes < 2'000'000; bytes += bytes / 2) {
      Options options{.algorithm = "bfs",
                      .threads = 1,
                      .node_limit = 3'000'000,
                      .memory_limit = bytes,
                      .techniques = {.groups = false}};
      if (solve(puzzle, options).status != Status::unsolvable) continue;
      options.algorithm = "auto";
      EXPECT_EQ(solve(puzzle, options).status, Status::unsolvable) << bytes;
      ++ended;
    }
  }
  EXPECT_GT(ended, 3);
}

/// Jumping gives more points than stepping, but loses.
struct Cliff {
  using State = int;
  using Move = int;
  static constexpr Abilities abilities = {Ability::scored, Ability::failing};

  static State start() { return 0; }
  static bool solved(State /*state*/) { return false; }
  static bool failed(State state) { return state < 0; }
  static int moves_left(State state) { return 3 - std::abs(state); }
  static bool has_target() { return false; }

  static void scored_successors(State state, const auto& emit) {
    emit(-1, -std::abs(state) - 1, 50);
    emit(1, std::abs(state) + 1, 2);
  }

  static void successors(State state, const auto& emit) {
    scored_successors(state, [&](Move move, State next, int /*points*/) { emit(move, next); });
  }
};

TEST(ScoreSearch, NeverEntersALostState) {
  for (const char* algorithm : {"auto", "beam"}) {
    const auto result = solve(Cliff{}, {.algorithm = algorithm});
    EXPECT_EQ(result.score, 6);
    EXPECT_THAT(result.moves, ElementsAre(1, 1, 1));
  }
  EXPECT_EQ(solve(Cliff{}, {.cross_check = true}).cross_checked, true);
}

/// From 1 to 100,000 by adding one or doubling, written against the state space itself.
class Doubling final : public StateSpace {
 public:
  mutable int workers = 0;

  [[nodiscard]] Traits traits() const override { return {.single_threaded = true}; }
  [[nodiscard]] std::vector<Word> start() const override { return {1}; }

  [[nodiscard]] std::unique_ptr<Worker> make_worker(WorkBudget /*budget*/) const override {
    ++workers;
    return std::make_unique<Worker>();
  }

  void expand(Worker& /*worker*/, std::span<const Word> keys, EdgeBatch& edges) const override {
    EdgeBatch::Writer writer(edges, 1);
    for (const Word number : keys) {
      for (EdgeBatch::Action action = 0; action < 2; ++action) {
        *writer.append() = action == 0 ? number + 1 : 2 * number;
        if (edges.wanted.labels) writer.label({action});
      }
      writer.end_parent();
    }
  }

  void classify(Worker& /*worker*/, std::span<const Word> keys,
                std::span<StateKind> kinds) const override {
    for (std::size_t index = 0; index < keys.size(); ++index)
      kinds[index] = keys[index] == 100'000 ? StateKind::solution : StateKind::normal;
  }
};

TEST(OwnStateSpace, IsSearchedOnOneThreadIfItAsks) {
  for (const char* algorithm : {"auto", "astar", "beam:width=100000"}) {
    const Doubling space;
    const auto result = solve(space, {.algorithm = algorithm, .threads = 4});
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(result.length(), 21);  // 17 binary digits, 6 of them ones.
    EXPECT_EQ(space.workers, 1);
  }
}

}  // namespace
}  // namespace parproof::tests
