#include "analysis/chance/race_sample.hpp"

#include "analysis/chance/intervals.hpp"
#include "parproof/detail/facets/playout.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

RaceSample sample_race(const Race& race, Context& context, std::uint64_t games) {
  const std::unique_ptr<Position> start = race.start();
  const Space space(*start, context);
  const std::unique_ptr<Playout> game = space.facet<PlayoutFacet>()->make();
  Random random(context.options().seed);
  RaceSample sample;
  Buffer<std::int64_t> lengths(context.memory());
  std::vector<std::uint64_t> wins(race.players());
  try {
    for (; sample.games < games; ++sample.games) {
      context.check();
      game->restart();
      std::int64_t turns = 0;
      for (; turns < RaceSample::patience && !game->choices().empty(); ++turns)
        game->play(0, random);
      lengths.push_back(turns);
      ++(game->solved() ? wins[game->winner()] : sample.unfinished);
    }
  } catch (const Stopped& stop) {
    sample.stopped_by = stop.limit;
  }
  if (sample.games == 0) return sample;
  if (sample.unfinished == 0) sample.mean = mean_of(lengths.span());
  for (const std::uint64_t count : wins) sample.win.push_back(share_of(count, sample.games));
  return sample;
}

}  // namespace parproof::detail
