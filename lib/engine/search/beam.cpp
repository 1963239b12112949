#include "search/beam.hpp"

#include <algorithm>
#include <climits>

#include "core/state_registry.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

class Beam {
 public:
  Beam(SearchBounds& bounds, const BeamSettings& settings)
      : bounds_(bounds),
        space_(bounds.space()),
        context_(bounds.context()),
        words_(space_.key_words()),
        width_(settings.width),
        kept_(space_, context_),
        candidates_(space_, context_),
        perimeter_(space_, context_),
        ranks_(context_.memory()),
        kept_costs_(context_.memory()),
        candidate_costs_(context_.memory()) {
    kept_.skip_deadlocks();
    kept_costs_.push_back(0);
    if (costed_) kept_.want_labels();
    kept_.add_roots(space_.start());
    if (costed_ || settings.perimeter == 0 || !space_.abilities().has(Ability::reversible)) return;
    perimeter_.add_roots(space_.goals());
    perimeter_.grow(Direction::backward, settings.perimeter);
  }

  void run() {
    int best_estimate = INT_MAX;
    int best_depth = 0;
    for (int depth = 1; costed_ || depth < bounds_.upper_bound(); ++depth) {
      context_.note_depth(depth);
      gather_candidates();
      if (finishes() && (!costed_ || bounds_.settled())) break;
      if (whole_ && !costed_) bounds_.raise_lower_bound(depth + 1, basis());
      const int estimate = choose(depth);
      if (kept_.expanded() == kept_.size()) {
        if (whole_) conclude();
        break;
      }
      if (estimate < best_estimate)
        std::tie(best_estimate, best_depth) = std::pair(estimate, depth);
      if (!whole_ && depth > (2 * best_depth) + patience) break;
    }
  }

 private:
  /// A beam that has come no closer for this many moves, and as many again as it took to come so
  /// close, is wandering.
  static constexpr int patience = 60;
  static constexpr int hopeless = INT_MAX;

  struct Rank {
    int estimate;
    std::uint32_t hash;  // Breaks ties without favouring the first moves.
    std::uint32_t number;

    auto operator<=>(const Rank&) const = default;
  };

  /// The heuristic cuts states only once there is a solution to beat.
  [[nodiscard]] Basis basis() const {
    Basis basis = bounds_.has_solution() ? bounds_.assumptions() : Basis{};
    if (space_.abilities().has(Ability::deadlocks)) basis.insert("deadlocks");
    return basis;
  }

  [[nodiscard]] TotalCost cost_of(std::size_t candidate, int depth) const {
    return costed_ ? candidate_costs_[candidate] : total_of({depth, 0});
  }

  /// Every state was kept or could not beat the solution in hand, and none is left. With costs, a
  /// state may have been kept by a way that is not its cheapest.
  void conclude() {
    if (costed_ && (bounds_.has_solution() || met_too_costly_)) return;
    bounds_.conclude("no position that play can reach is solved", basis());
  }

  /// Of two ways to a candidate, the cheaper stays.
  void add_with_costs(std::size_t first, const EdgeBatch& edges) {
    candidate_costs_.resize(candidates_.size() + edges.labels().size());
    candidates_.insert(edges.keys(), [&](std::size_t index, auto insertion) {
      const std::size_t parent = first + edges.parent_at(index * words_);
      const TotalCost cost = sum_of(kept_costs_[parent], edges.labels()[index].cost);
      met_too_costly_ = met_too_costly_ || cost == too_costly;
      if (!insertion.is_new && candidate_costs_[insertion.number] <= cost) return;
      candidate_costs_[insertion.number] = cost;
      candidates_.set_parent(insertion.number, parent);
    });
  }

  [[nodiscard]] std::optional<std::size_t> best_solved(Keys keys) const {
    std::optional<std::size_t> best;
    for (std::size_t first = 0;
         const auto found = space_.find_solved(keys.subspan(first * words_));) {
      first += *found + 1;
      if (!costed_) return found;
      if (candidate_costs_[first - 1] < (best ? candidate_costs_[*best] : too_costly))
        best = first - 1;
    }
    return best;
  }

  void gather_candidates() {
    candidates_.clear(candidates_.size());
    const auto take = [&](std::size_t first, const EdgeBatch& edges) {
      if (costed_) {
        add_with_costs(first, edges);
      } else {
        candidates_.add_children(first, edges);
      }
    };
    while (kept_.expand_next(Direction::forward, kept_.size(), take)) {
    }
  }

  bool finishes() {
    const Keys keys = candidates_.keys(0, candidates_.size());
    std::optional<std::size_t> best = best_solved(keys);
    std::uint32_t entry = StateRegistry::no_parent;
    if (!best) {
      // The perimeter grew breadth first, so a lower number is no farther from a goal.
      perimeter_.find(keys, [&](std::size_t index, std::uint32_t number) {
        if (number < entry) std::tie(entry, best) = std::pair(number, index);
      });
    }
    if (!best) return false;
    KeyPath path = kept_.path_to(candidates_.parent_of(*best));
    const Keys key = candidates_.keys(*best, *best + 1);
    path.insert(path.end(), key.begin(), key.end());
    if (entry != StateRegistry::no_parent) perimeter_.append_way_back(entry, path);
    bounds_.offer(std::move(path));
    return true;
  }

  void rank(std::size_t first, std::size_t last, int depth) {
    context_.check();
    const Keys keys = candidates_.keys(first, last);
    std::vector<int> values(last - first);
    space_.estimates(keys, values);
    for (int& value : values) value = std::min(value, hopeless - 1);
    kept_.find(keys,
               [&](std::size_t index, std::uint32_t /*number*/) { values[index] = hopeless; });
    std::vector<int> least_left(values.size());
    // Far from the length to beat, bounds would cut nothing and double the time.
    if (costed_ ? bounds_.has_solution()
                : bounds_.upper_bound() - depth <= 2 * bounds_.lower_bound())
      space_.lower_bounds(keys, least_left);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::uint64_t hash =
          Width<>{words_}.hash(&keys[index * words_]) * ((2 * context_.options().seed) + 1);
      const TotalCost cost = cost_of(first + index, depth);
      // A bound is on the scale of the costs, and an estimate need not be.
      if (costed_ && !space_.abilities().has(Ability::guided) && values[index] != hopeless)
        values[index] = std::min(first_of(sum_of(cost, {values[index], 0})), hopeless - 1);
      ranks_[first + index] = {
          sum_of(cost, {std::clamp(least_left[index], 0, INT_MAX / 4), 0}) < bounds_.upper_total()
              ? values[index]
              : hopeless,
          static_cast<std::uint32_t>(hash >> 32), static_cast<std::uint32_t>(first + index)};
    }
  }

  /// Keeps the best new candidates, and returns the least estimate among them.
  int choose(int depth) {
    constexpr std::size_t share = 2048;
    ranks_.resize(candidates_.size());
    parallel_for(context_.threads(), (ranks_.size() + share - 1) / share,
                 [&](unsigned, std::size_t part) {
                   rank(part * share, std::min(ranks_.size(), (part + 1) * share), depth);
                   return true;
                 });
    std::span<Rank> ranks = ranks_.span();
    ranks =
        ranks.first(ranks.size() - std::ranges::remove(ranks, hopeless, &Rank::estimate).size());
    if (ranks.size() > width_) {
      std::ranges::nth_element(ranks, ranks.begin() + static_cast<std::ptrdiff_t>(width_));
      ranks = ranks.first(width_);
      whole_ = false;
    }
    int least = hopeless;
    for (const Rank& chosen : ranks) {
      if (kept_.size() % share == 0) context_.check();
      kept_.add(candidates_.keys(chosen.number, chosen.number + 1),
                [&](std::size_t /*index*/) { return candidates_.parent_of(chosen.number); });
      if (costed_) kept_costs_.push_back(candidate_costs_[chosen.number]);
      least = std::min(least, chosen.estimate);
    }
    return least;
  }

  SearchBounds& bounds_;
  const Space& space_;
  Context& context_;
  std::size_t words_;
  std::size_t width_;
  StateRegistry kept_;

  StateRegistry candidates_;  // Their parents are numbers in `kept_`.
  StateRegistry perimeter_;
  Buffer<Rank> ranks_;
  Buffer<TotalCost> kept_costs_;
  Buffer<TotalCost> candidate_costs_;
  bool costed_ = space_.has_costs();
  bool met_too_costly_ = false;
  bool whole_ = true;
};

}  // namespace

void search_beam(SearchBounds& bounds, const BeamSettings& settings) {
  Beam(bounds, settings).run();
}

}  // namespace parproof::detail
