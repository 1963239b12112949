#pragma once

// What `parproof odds` does. See docs/snakes.md and docs/scores.md.

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "parproof/race.hpp"
#include "parproof/result.hpp"

namespace parproof {

struct PlaceOdds {
  Race::Place place;
  /// The turns that begin here while the game can still end.
  double visits = 0;
  /// Averaged over those visits. Nothing if there are none, or if the game may never end.
  std::optional<double> turns_to_go{};
};

/// Lengths count the turns of all players. A figure that is infinite or does not exist is unset.
struct ExactOdds {
  std::optional<double> mean{};
  std::vector<double> win{};
  bool can_trap = false;
  /// The chance that the game never ends.
  double endless = 0;
  std::optional<int> fewest{};

  // The odds of a removal may lack the rest.
  std::optional<double> variance{};
  std::optional<std::int64_t> median{};
  std::optional<std::int64_t> mode{};
  double p_fewest = 0;
  /// Entry t is the chance of length t. It ends where less than 1e-12 remains, or is cut short.
  std::vector<double> distribution{};
  bool cut_short = false;
  /// Where players do not meet, these are for the first to move, alone.
  std::vector<PlaceOdds> places{};

  std::uint64_t states = 0;
  double residual = 0;
};

struct Tuning {
  /// The smallest setting that reaches the target, if one does.
  std::optional<double> setting{};
  /// The highest rate met, and where. It is the highest of all only if the target is out of reach.
  double best_rate = -1;
  double best_setting = 0;
};

struct RaceSample {
  static constexpr std::int64_t patience = 1'000'000;

  std::uint64_t games = 0;
  /// Those given up after `patience` turns. With any, there is no mean.
  std::uint64_t unfinished = 0;
  std::optional<Estimate> mean{};
  /// Empty without games.
  std::vector<Estimate> win{};
  Limit stopped_by = Limit::none;
};

struct RaceQuestions {
  /// Whether `ExactOdds::places` is needed, so that a simulation cannot stand in for exact odds.
  bool places = false;
  /// The odds without each of the race's features.
  bool removals = false;
  /// A setting for `Race::tuned`, and the share of games that the last player should win.
  std::string tune{};
  std::optional<double> win_rate{};
  /// To simulate as well; 0 for none.
  std::uint64_t games = 0;
};

/// What was not asked for, or not reached within the limits, is unset.
struct RaceOdds {
  struct Removal {
    std::string feature;
    ExactOdds odds;
  };

  std::optional<ExactOdds> exact{};
  std::optional<std::vector<Removal>> removals{};
  std::optional<Tuning> tuning{};
  std::optional<RaceSample> sample{};
  Limit stopped_by = Limit::none;
  /// When memory was short: about what the exact odds need, and the limit.
  double bytes_needed = 0;
  std::size_t bytes_allowed = 0;
  Statistics statistics{};
};

/// For a game in which chance makes every move. Throws `UsageError`.
RaceOdds race_odds(const Race& race, const RaceQuestions& questions = {},
                   const Options& options = {});

/// How a simulated player chooses. None sees a draw before it is made.
enum class PlayerPolicy : std::uint8_t {
  random,      ///< Any move, each as likely as another.
  greedy,      ///< The most points that are certain.
  look_ahead,  ///< The best on average over imagined draws, with the move after.
};

std::string_view name_of(PlayerPolicy policy);

/// What many games of one policy came to.
struct PolicyOdds {
  PlayerPolicy policy = PlayerPolicy::random;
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
  std::vector<PlayerPolicy> policies = {PlayerPolicy::random, PlayerPolicy::greedy,
                                        PlayerPolicy::look_ahead};
  std::uint64_t games = 1000;
  /// A game with a move limit uses all its moves, so that its score is whole. One without ends
  /// when it is solved, or is given up after this many.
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

/// Plays seeded games from a position. The threads make no difference to the outcome. Throws
/// `UsageError` for a puzzle without chance.
Playtest playtest(const Position& start, const PlaytestPlan& plan = {},
                  const Options& options = {});

}  // namespace parproof
