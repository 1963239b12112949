#include "analysis/chance/chain.hpp"

#include <absl/container/flat_hash_map.h>

#include <algorithm>
#include <mutex>

#include "parproof/detail/facets/outcomes.hpp"
#include "parproof/detail/parallel.hpp"
#include "parproof/detail/state_map.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

constexpr std::size_t vector_bytes_per_row = 160;

/// Every position of a race, and how far each is from the end.
struct RaceMap {
  using Number = StateMap::Number;

  RaceMap(const Race& race, Context& context)
      : start(race.start()),
        space(*start, context),
        map(space, context, false),
        distances(context.memory()) {
    if (map.stopped_by() != Limit::none) throw Stopped(map.stopped_by());
    traps = map.measure_distances(distances, context.memory(), context.threads());
  }

  [[nodiscard]] bool is_trap(Number state) const { return distances[state] == StateMap::nowhere; }

  /// Sets `chances` to the probability of each of the state's edges. The vectors are scratch.
  void weigh(Number state, double* chances, std::vector<Word>& next,
             std::vector<double>& raw) const {
    const Width<> width{space.key_words()};
    next.clear();
    raw.clear();
    turns.outcomes(map.key(state), next, raw);
    for (const Number target : map.next(state)) {
      const Word* key = map.key(target).data();
      double chance = 0;
      for (std::size_t index = 0; index < raw.size(); ++index)
        chance += width.equal(&next[index * width.words()], key) ? raw[index] : 0;
      *chances++ = chance;
    }
  }

  std::unique_ptr<Position> start;
  Space space;
  const OutcomesFacet& turns = *space.facet<OutcomesFacet>();
  StateMap map;
  Buffer<Number> distances;
  std::uint64_t traps = 0;
};

void require_room(double bytes, Context& context) {
  if (bytes > static_cast<double>(context.memory().available())) throw Stopped(Limit::memory);
}

}  // namespace

double Chain::bytes_for(const Race& race) {
  const Race::Size size = race.size();
  return size.positions * (vector_bytes_per_row + 48 + (24.0 * size.outcomes));
}

Chain::Chain(const Race& race, Context& context)
    : players_(race.players()),
      starts_(context.memory()),
      columns_(context.memory()),
      chance_starts_(context.memory()),
      chances_(context.memory()),
      standings_(context.memory()),
      vectors_(context.memory()) {
  using Number = StateMap::Number;
  require_room(bytes_for(race), context);
  const RaceMap whole(race, context);
  const StateMap& map = whole.map;
  const OutcomesFacet& turns = whole.turns;
  if (whole.distances[0] == 0) throw UsageError("this game is already over");
  can_trap_ = whole.traps != 0;
  if (!whole.is_trap(0)) fewest_ = static_cast<int>(whole.distances[0]);

  std::vector<std::pair<Word, Number>> order;
  for (Number state = 0; state < map.size(); ++state) {
    if (!whole.is_trap(state) && whole.distances[state] != 0)
      order.emplace_back(map.key(state).back(), state);
  }
  vectors_.resize(order.size() * vector_bytes_per_row);
  std::ranges::sort(order);
  standings_.resize(order.size());
  std::vector<std::uint32_t> column_of(map.size(), trap_column());
  for (std::size_t row = 0; row < rows(); ++row) column_of[order[row].second] = row;
  for (Number state = 0; state < map.size(); ++state) {
    if (whole.distances[state] == 0)
      column_of[state] = rows() + turns.standing(map.key(state)).player;
  }
  start_ = column_of[0];

  starts_.push_back(0);
  for (const auto& [key, state] : order)
    starts_.push_back(starts_.span().back() + map.next(state).size());
  columns_.resize(starts_[rows()]);
  chance_starts_.resize(rows());
  constexpr std::size_t block_rows = 1 << 14;
  std::mutex appending;
  parallel_for(context.threads(), (rows() + block_rows - 1) / block_rows,
               [&](unsigned /*worker*/, std::size_t block) {
                 std::vector<Word> next;
                 std::vector<double> raw;
                 std::vector<double> chances;
                 absl::flat_hash_map<std::vector<double>, std::uint32_t> shared;
                 for (std::size_t row = block * block_rows;
                      row < std::min(rows(), (block + 1) * block_rows); ++row) {
                   if (row % 1024 == 0) context.check();
                   const Number state = order[row].second;
                   standings_[row] = turns.standing(map.key(state));
                   std::ranges::transform(map.next(state), &columns_[starts_[row]],
                                          [&](Number target) { return column_of[target]; });
                   chances.resize(map.next(state).size());
                   whole.weigh(state, chances.data(), next, raw);
                   const auto [place, is_new] = shared.try_emplace(chances);
                   if (is_new) {
                     const std::scoped_lock lock(appending);
                     place->second = chances_.size();
                     for (const double chance : chances) chances_.push_back(chance);
                   }
                   chance_starts_[row] = place->second;
                 }
                 return true;
               });
}

std::vector<bool> Chain::risks() const {
  std::vector<bool> risky(columns());
  risky.back() = true;
  for (bool changed = can_trap_; changed;) {
    changed = false;
    for (std::size_t row = rows(); row-- > 0;) {
      for_each_in(row, [&](std::size_t column, double /*chance*/) {
        if (risky[column] && !risky[row]) changed = risky[row] = true;
      });
    }
  }
  return risky;
}

std::optional<std::vector<std::string>> way_into_trap(const Race& race, Context& context) {
  const Race::Size size = race.size();
  require_room(size.positions * (40 + (8.0 * size.outcomes)), context);
  const RaceMap whole(race, context);
  if (whole.traps == 0) return std::nullopt;
  StateMap::Number trap = 0;
  while (!whole.is_trap(trap)) ++trap;
  std::vector<std::string> moves;
  const std::vector<StateMap::Number> way = whole.map.way_to(trap);
  for (std::size_t step = 1; step < way.size(); ++step) {
    const auto next = whole.map.next(way[step - 1]);
    const std::size_t choice =
        whole.map.choices(way[step - 1])[std::ranges::find(next, way[step]) - next.begin()];
    moves.push_back(whole.space.position_at(whole.map.key(way[step - 1]))->moves()[choice]);
  }
  return moves;
}

std::vector<std::size_t> trapping_places(const Race& alone, Context& context) {
  const RaceMap whole(alone, context);
  std::vector<std::size_t> places;
  for (StateMap::Number state = 0; state < whole.map.size(); ++state) {
    if (whole.is_trap(state)) places.push_back(whole.turns.standing(whole.map.key(state)).place);
  }
  return places;
}

}  // namespace parproof::detail
