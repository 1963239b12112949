#include "analysis/chance/openings.hpp"

#include <algorithm>

#include "analysis/chance/intervals.hpp"
#include "analysis/chance/player.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

using Opening = Candidate<std::uint32_t>;

/// Each heat plays four times the games of the one before, for a quarter of the moves. It begins
/// afresh, since the games that chose a move were its lucky ones and would flatter it.
class OpeningRace {
 public:
  OpeningRace(const Space& space, Context& context)
      : context_(context), players_(make_players(space, context)) {}

  Result<Action> run() {
    constexpr std::size_t usual_top = 5;
    constexpr std::size_t least_finalists = 10;
    constexpr int heat_count = 4;
    const Options& options = context_.options();
    const std::size_t top = options.top != 0 ? options.top : usual_top;
    const int limit = players_.front().move_limit();
    const std::uint64_t usual_games = limit == 1 || limit == no_move_limit ? 8000 : 2000;
    const std::uint64_t final_games = options.samples != 0 ? options.samples : usual_games;

    Result<Action> result;
    Verdict& verdict = result;
    std::vector<Opening> field(players_.front().opening_count());
    for (std::uint32_t choice = 0; choice < field.size(); ++choice) field[choice].moves = {choice};
    if (field.empty()) field.emplace_back();  // Play is over, and scores nothing more.
    try {
      for (int heat = 1; heat <= heat_count; ++heat) {
        const std::uint64_t games =
            std::max<std::uint64_t>(2, final_games >> (2 * (heat_count - heat)));
        run_heat(field, heat, games);
        result.top = field;
        result.top.resize(std::min(top, field.size()));
        verdict.status = Status::estimate;
        verdict.samples = games;
        field.resize(std::min(field.size(), std::max({field.size() / 4, top, least_finalists})));
      }
    } catch (const Stopped& stop) {
      verdict.stopped_by = stop.limit;
    }
    verdict.objective = Objective::expected_score;
    verdict.algorithm = "sampling";
    verdict.statistics = context_.statistics();
    return result;
  }

 private:
  void run_heat(std::vector<Opening>& field, int heat, std::uint64_t games) {
    Reservation reservation(context_.memory());
    if (games > SIZE_MAX / 8 / sizeof(std::int64_t) / context_.threads())
      throw Stopped(Limit::memory);
    reservation.resize(games * sizeof(std::int64_t) * context_.threads());
    parallel_for(context_.threads(), field.size(), [&](unsigned worker, std::size_t index) {
      Opening& opening = field[index];
      GameOrder order{.series = static_cast<std::uint64_t>(heat), .patience = 1};
      if (!opening.moves.empty()) order.opening = opening.moves[0];
      std::vector<std::int64_t> scores(games);
      std::uint64_t solved = 0;
      for (; order.number < games; ++order.number) {
        const GameRecord record = players_[worker].play(order);
        scores[order.number] = record.score;
        solved += record.solved_after != GameRecord::never ? 1 : 0;
      }
      opening.status = Status::estimate;
      opening.expected_score = mean_of(scores);
      if (players_[worker].has_target()) opening.chance = share_of(solved, games);
      return true;
    });
    std::ranges::stable_sort(field, std::greater{},
                             [](const Opening& opening) { return opening.expected_score->value; });
  }

  Context& context_;
  std::vector<Player> players_;
};

}  // namespace

Result<Action> rank_openings(const Space& space, Context& context) {
  return OpeningRace(space, context).run();
}

}  // namespace parproof::detail
