#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "parproof/detail/context.hpp"
#include "parproof/detail/space.hpp"
#include "parproof/result.hpp"

namespace parproof::detail {

/// How a simulated player chooses. None sees a draw before it is made.
enum class Policy : std::uint8_t {
  random,      ///< Any move, each as likely as another.
  greedy,      ///< The most points that are certain.
  look_ahead,  ///< The best on average over imagined draws, with the move after.
};

std::string_view name_of(Policy policy);

/// What many games of one policy came to.
struct PolicyOdds {
  Policy policy = Policy::random;
  Estimate mean_score{};
  /// Every game's score, lowest first.
  std::vector<std::int64_t> scores{};
  /// Entry t is the number of games that were solved within t moves. Empty without a target.
  std::vector<std::uint64_t> solved_within{};

  /// The least score that this share of the games did not pass, for a percent from 1 to 99.
  [[nodiscard]] Estimate percentile(int percent) const;
  [[nodiscard]] Estimate chance_within(std::size_t moves) const;
};

struct PlaytestPlan {
  std::vector<Policy> policies = {Policy::random, Policy::greedy, Policy::look_ahead};
  std::uint64_t games = 1000;
  /// A game with a move limit uses all its moves, so that its score is whole. One without ends when
  /// it is solved, or is given up after this many.
  int patience = 50;
};

struct Playtest {
  /// For each policy. Fewer than planned when a limit came first, and then perhaps 0.
  std::uint64_t games = 0;
  /// In the plan's order; empty without games.
  std::vector<PolicyOdds> policies{};
  Limit stopped_by = Limit::none;
  Statistics statistics{};
};

/// Plays seeded games from the start. The threads make no difference to the outcome. Throws
/// `UsageError` for a puzzle without chance.
Playtest playtest(const Space& space, Context& context, const PlaytestPlan& plan);

}  // namespace parproof::detail
