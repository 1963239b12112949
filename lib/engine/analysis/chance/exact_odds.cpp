#include "analysis/chance/exact_odds.hpp"

#include <algorithm>
#include <deque>

#include "analysis/chance/expectations.hpp"
#include "analysis/chance/walk.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

constexpr std::int64_t most_listed_turns = 1'000'000;
constexpr std::int64_t most_followed_turns = 200'000'000;

/// Takes the chance of each length in turn, and finds what depends on their order.
class LengthRecord {
 public:
  explicit LengthRecord(ExactOdds& odds) : odds_(odds) { odds.distribution = {0}; }

  /// `live` is the chance that the game ends later.
  void add(long double chance, long double live) {
    // Rounding must not decide an exact tie.
    constexpr long double tie = 1e-13;
    ++turns_;
    total_ += chance;
    if (turns_ == odds_.fewest) odds_.p_fewest = static_cast<double>(chance);
    if (!odds_.median && total_ >= 0.5 - tie) odds_.median = turns_;
    if (chance > highest_ * (1 + tie)) {
      highest_ = chance;
      odds_.mode = turns_;
    }
    if (!listed_) {
      odds_.distribution.push_back(static_cast<double>(chance));
      odds_.cut_short = live >= 1e-12;
      listed_ = !odds_.cut_short || turns_ == most_listed_turns;
    }
    wants_more_ = !listed_ || turns_ < odds_.fewest.value_or(0) ||
                  (!odds_.median && total_ + live > 0.5 + 1e-9);
    if (turns_ == most_followed_turns) wants_more_ = false;
  }

  [[nodiscard]] bool wants_more() const { return wants_more_; }
  [[nodiscard]] std::int64_t turns() const { return turns_; }

 private:
  ExactOdds& odds_;
  std::int64_t turns_ = 0;
  long double total_ = 0;
  long double highest_ = 0;
  bool listed_ = false;
  bool wants_more_ = true;
};

std::vector<PlaceOdds> place_odds(const Race& race, const Chain& chain, const Expectations& visits,
                                  const Expectations& turns) {
  std::vector<PlaceOdds> places;
  for (const Race::Place& place : race.places()) places.push_back({place, 0, 0});
  const std::vector<bool> risky = chain.risks();
  for (std::size_t row = 0; row < chain.rows(); ++row) {
    PlaceOdds& place = places[chain.standing(row).place];
    const auto weight = static_cast<double>(std::max(0.0L, visits.values[row]));
    place.visits += weight;
    if (risky[row]) place.turns_to_go.reset();
    if (place.turns_to_go) *place.turns_to_go += weight * static_cast<double>(turns.values[row]);
  }
  for (PlaceOdds& place : places) {
    if (place.visits == 0) place.turns_to_go.reset();
    if (place.turns_to_go) *place.turns_to_go /= place.visits;
  }
  return places;
}

void follow_lengths(const Chain& chain, Context& context, ExactOdds& odds) {
  Walk walk(chain, context);
  for (LengthRecord record(odds); record.wants_more();) {
    const long double chance = walk.step();
    record.add(chance, walk.live());
  }
}

ExactOdds odds_of_chain(const Race& race, Context& context, Detail detail) {
  const Chain chain(race, context);
  ExactOdds odds{.can_trap = chain.can_trap(), .states = chain.rows()};
  if (chain.fewest() >= 0) odds.fewest = chain.fewest();
  Expectations visits;
  Expectations turns;
  parallel_for(chain.rows() > 100'000 ? context.threads() : 1, detail == Detail::full ? 3 : 1,
               [&](unsigned /*worker*/, std::size_t task) {
                 if (task == 0) visits = expected_visits(chain, context);
                 if (task == 1) follow_lengths(chain, context, odds);
                 if (task == 2) turns = expected_turns(chain, context);
                 return true;
               });
  odds.endless = static_cast<double>(visits.values.back());
  odds.residual = std::max(visits.residual, turns.residual);
  for (std::size_t win = chain.rows(); win < chain.trap_column(); ++win)
    odds.win.push_back(std::clamp(static_cast<double>(visits.values[win]), 0.0, 1.0));
  long double mean = 0;
  for (std::size_t row = 0; row < chain.rows(); ++row) mean += visits.values[row];
  if (!odds.can_trap) odds.mean = static_cast<double>(mean);
  if (detail != Detail::full) return odds;
  odds.places = place_odds(race, chain, visits, turns);
  // A game of T turns has T + ... + 1 turns to go, summed over its visits.
  long double triangle = 0;
  for (std::size_t row = 0; row < chain.rows(); ++row)
    triangle += visits.values[row] * turns.values[row];
  if (odds.mean)
    odds.variance = std::max(0.0, static_cast<double>((2 * triangle) - mean - (mean * mean)));
  return odds;
}

/// A player wins on a turn by finishing then, if nobody else has so far.
void run_side_by_side(std::vector<Walk>& walks, int first, ExactOdds& odds, Context& context) {
  const std::size_t players = walks.size();
  std::vector<long double> wins(players);
  long double mean = 0;
  long double square = 0;
  long double all_trapped = 0;
  LengthRecord record(odds);
  for (long double live = 1; live > 1e-18 || record.wants_more();) {
    if (record.turns() == most_followed_turns) throw Imprecise();
    if (record.turns() % 65'536 == 0) context.check();
    const std::size_t mover = (first + record.turns()) % players;
    long double chance = walks[mover].step();
    live = 0;
    all_trapped = 1;
    for (std::size_t player = 0; player < players; ++player) {
      const Walk& walk = walks[player];
      if (player != mover) chance *= walk.live() + walk.trapped();
      live = (live * (walk.live() + walk.trapped())) + (all_trapped * walk.live());
      all_trapped *= walk.trapped();
    }
    record.add(chance, live);
    const auto length = static_cast<long double>(record.turns());
    wins[mover] += chance;
    mean += chance * length;
    square += chance * length * length;
  }
  for (const long double win : wins) odds.win.push_back(static_cast<double>(win));
  odds.endless = static_cast<double>(all_trapped);
  if (odds.can_trap) return;
  odds.mean = static_cast<double>(mean);
  odds.variance = std::max(0.0, static_cast<double>(square - (mean * mean)));
}

ExactOdds odds_of_strangers(const Race& race, Context& context, Detail detail) {
  const int players = race.players();
  const int first = race.first_player();
  ExactOdds odds{.can_trap = true};
  std::deque<Chain> chains;
  std::vector<Walk> walks;
  for (int player = 0; player < players; ++player) {
    const Chain& chain = chains.emplace_back(*race.alone(player), context);
    walks.emplace_back(chain, context);
    odds.states += chain.rows();
    odds.can_trap = odds.can_trap && chain.can_trap();
    if (chain.fewest() < 0) continue;
    const int fewest =
        ((chain.fewest() - 1) * players) + ((player + players - first) % players) + 1;
    odds.fewest = std::min(fewest, odds.fewest.value_or(fewest));
  }
  run_side_by_side(walks, first, odds, context);
  if (detail == Detail::full) {
    const Chain& chain = chains[first];
    odds.places =
        place_odds(race, chain, expected_visits(chain, context), expected_turns(chain, context));
  }
  return odds;
}

}  // namespace

ExactOdds exact_odds(const Race& race, Context& context, Detail detail) {
  return race.players() == 1 || race.players_meet() ? odds_of_chain(race, context, detail)
                                                    : odds_of_strangers(race, context, detail);
}

}  // namespace parproof::detail
