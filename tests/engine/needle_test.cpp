#include <set>

#include "parproof/parproof.hpp"
#include "search/layered/filtered_frontier.hpp"
#include "search/layered/storage.hpp"
#include "search/layered/sweep.hpp"
#include "support/support.hpp"

// Where there is just one solution, a search that leaves out any state at all can be caught.

namespace parproof::tests {
namespace {

/// A full tree, numbered layer by layer from 0. One leaf is solved, and reaching it scores a point.
struct Haystack {
  using State = Word;
  using Move = Word;
  static constexpr Abilities abilities = {Ability::packed, Ability::reversible, Ability::scored};
  static constexpr Word branches = 4;

  int depth;
  Word leaf = 0;
  bool is_scored = false;

  static State first_at(int layer) { return ((Word{1} << (2 * layer)) - 1) / (branches - 1); }

  [[nodiscard]] Abilities applicable() const {
    return is_scored ? abilities : abilities.without(Ability::scored);
  }
  static State start() { return 0; }
  [[nodiscard]] bool solved(State state) const { return state == first_at(depth) + leaf; }
  void goals(const auto& emit) const { emit(first_at(depth) + leaf); }

  void successors(State state, const auto& emit) const {
    for (Move move = 1; move <= branches && state < first_at(depth); ++move)
      emit(move, (state * branches) + move);
  }
  void predecessors(State state, const auto& emit) const {
    if (state != 0 && state < first_at(depth + 1)) emit((state - 1) / branches);
  }

  void scored_successors(State state, const auto& emit) const {
    successors(state, [&](Move move, State next) { emit(move, next, solved(next) ? 1 : 0); });
  }
  [[nodiscard]] int moves_left(State /*state*/) const { return depth; }
  static bool has_target() { return false; }

  static std::size_t key_words() { return 1; }
  static void pack(State state, Word* key) { *key = state; }
  static State unpack(const Word* key) { return *key; }
};

TEST(Needle, IsFoundInAnyLeaf) {
  for (Word leaf = 0; leaf < 64; ++leaf) {
    for (const std::string algorithm : {"auto", "bfs", "astar", "idastar", "beam:width=64"}) {
      EXPECT_EQ(solve(Haystack{3, leaf}, {.algorithm = algorithm}).length(), 3) << algorithm;
      const auto best = solve(Haystack{3, leaf, true}, {.algorithm = algorithm});
      EXPECT_EQ(best.score, 1) << algorithm;
      EXPECT_EQ(best.status, algorithm.starts_with("beam") ? Status::bounded : Status::optimal);
    }
  }
}

TEST(Needle, IsFoundInAnySubtreeThatThreadsShare) {
  for (const Word leaf : {0, 64, 128, 40'000, 65'535})
    EXPECT_EQ(solve(Haystack{8, leaf}, {.algorithm = "idastar", .threads = 3}).length(), 8) << leaf;
}

TEST(Needle, NoStateBeyondTheStoredLayersIsMissed) {
  const Haystack puzzle{7};
  detail::Context context({.threads = 1});
  const detail::Space space(detail::bridge_to(puzzle, context), context);
  detail::CanonicalForm canonical(space, context, false);
  detail::Storage storage(canonical, {}, context);
  const auto forward = detail::Direction::forward;
  const detail::Frontier frontier(forward, space.start(), storage.open(forward), canonical,
                                  context);
  for (int moves = 1; moves <= puzzle.depth; ++moves) {
    std::set<Word> met;
    const auto visit = [&](unsigned /*worker*/, detail::Keys keys) {
      met.insert(keys.begin(), keys.end());
      return std::nullopt;
    };
    run_sweep(frontier, {.moves = static_cast<std::size_t>(moves), .visit = visit}, canonical,
              context);
    EXPECT_EQ(met.size(), Haystack::first_at(moves + 1) - Haystack::first_at(moves));
  }
  frontier.store().prepare_to_meet();
  detail::FilteredFrontier filtered(frontier, canonical, context);
  for (Word state = 1; state < Haystack::first_at(3); ++state)
    EXPECT_EQ(filtered.find(0, {&state, 1}).has_value(), state < Haystack::first_at(2));
}

}  // namespace
}  // namespace parproof::tests
