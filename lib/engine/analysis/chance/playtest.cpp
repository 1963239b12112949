#include "analysis/chance/playtest.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "analysis/chance/intervals.hpp"
#include "analysis/chance/player.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof {

std::string_view name_of(PlayerPolicy policy) {
  constexpr std::array names = {"random", "greedy", "look-ahead"};
  return names.at(static_cast<std::size_t>(policy));
}

Estimate PolicyOdds::percentile(int percent) const { return detail::quantile_of(scores, percent); }

Estimate PolicyOdds::chance_within(std::size_t moves) const {
  return detail::share_of(solved_within[std::min(moves, solved_within.size() - 1)], scores.size());
}

}  // namespace parproof

namespace parproof::detail {
namespace {

/// `records` has every policy's first game, then every policy's second, and so on.
PolicyOdds summarise_policy(const PlaytestPlan& plan, std::size_t index,
                            std::span<const GameRecord> records, int horizon) {
  PolicyOdds odds{plan.policies[index]};
  odds.solved_within.resize(horizon + 1);
  for (; index < records.size(); index += plan.policies.size()) {
    const GameRecord& record = records[index];
    odds.scores.push_back(record.score);
    if (record.solved_after != GameRecord::never) ++odds.solved_within[record.solved_after];
  }
  std::ranges::sort(odds.scores);
  std::partial_sum(odds.solved_within.begin(), odds.solved_within.end(),
                   odds.solved_within.begin());
  odds.mean_score = mean_of(odds.scores);
  return odds;
}

}  // namespace

Playtest play_games(const Space& space, Context& context, const PlaytestPlan& plan) {
  std::vector<Player> players = make_players(space, context);
  const std::size_t policy_count = plan.policies.size();
  Playtest result;
  std::vector<GameRecord> records;
  Reservation reservation(context.memory());
  try {
    // Only whole rounds count: the games that end before a limit would be the short ones.
    while (result.games < plan.games) {
      const std::uint64_t end = std::min(plan.games, result.games + 16 + (result.games / 4));
      const std::size_t first = records.size();
      reservation.resize(end * policy_count * 3 * sizeof(GameRecord));
      records.resize(end * policy_count);
      parallel_for(
          context.threads(), records.size() - first, [&](unsigned worker, std::size_t offset) {
            const std::size_t index = first + offset;
            records[index] = players[worker].play({.policy = plan.policies[index % policy_count],
                                                   .number = index / policy_count,
                                                   .patience = plan.patience});
            return true;
          });
      result.games = end;
    }
  } catch (const Stopped& stop) {
    result.stopped_by = stop.limit;
    records.resize(result.games * policy_count);
  }
  const int limit = players.front().move_limit();
  for (std::size_t index = 0; index < policy_count && result.games != 0; ++index) {
    result.policies.push_back(
        summarise_policy(plan, index, records, limit == no_move_limit ? plan.patience : limit));
    if (!players.front().has_target()) result.policies.back().solved_within.clear();
  }
  result.statistics = context.statistics();
  return result;
}

}  // namespace parproof::detail
