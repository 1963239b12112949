#include "search/beam.hpp"

#include <algorithm>
#include <climits>

#include "parproof/detail/parallel.hpp"
#include "search/key_forest.hpp"

namespace parproof::detail {
namespace {

class Beam {
 public:
  Beam(Proof& proof, const BeamSettings& settings)
      : proof_(proof),
        space_(proof.space()),
        context_(proof.context()),
        words_(space_.key_words()),
        width_(settings.width),
        kept_(space_, context_),
        candidates_(space_, context_),
        perimeter_(space_, context_),
        ranks_(context_.memory()) {
    kept_.add_roots(space_.start());
    if (settings.perimeter == 0 || !space_.abilities().has(Ability::reversible)) return;
    perimeter_.add_roots(space_.goals());
    perimeter_.grow(Direction::backward, settings.perimeter);
  }

  void run() {
    int best_estimate = INT_MAX;
    int best_depth = 0;
    for (int depth = 1; depth < proof_.upper_bound(); ++depth) {
      context_.note_depth(depth);
      gather_candidates();
      if (finishes()) break;
      if (whole_) proof_.raise_lower_bound(depth + 1);
      const int estimate = choose(depth);
      if (layer_ == kept_.size()) {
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

  /// Every state was kept or could not beat the solution in hand, and none is left.
  void conclude() {
    if (proof_.has_solution()) {
      proof_.raise_lower_bound(proof_.upper_bound());
    } else {
      proof_.refute("no position that play can reach is solved");
    }
  }

  void gather_candidates() {
    candidates_.clear(candidates_.size());
    Batch batch;
    while (layer_ < kept_.size()) {
      const std::size_t count = kept_.expand(Direction::forward, layer_, kept_.size(), batch);
      candidates_.add(batch.keys(),
                      [&](std::size_t index) { return layer_ + batch.parent_at(index * words_); });
      layer_ += count;
    }
  }

  bool finishes() {
    const Keys keys = candidates_.keys(0, candidates_.size());
    std::optional<std::size_t> best = space_.find_solved(keys);
    std::uint32_t entry = KeyForest::no_parent;
    if (!best) {
      // The perimeter grew breadth first, so a lower number is no farther from a goal.
      perimeter_.find(keys, [&](std::size_t index, std::uint32_t number) {
        if (number < entry) std::tie(entry, best) = std::pair(number, index);
      });
    }
    if (!best) return false;
    Trail trail = kept_.trail_to(candidates_.parent_of(*best));
    const Keys key = candidates_.keys(*best, *best + 1);
    trail.insert(trail.end(), key.begin(), key.end());
    if (entry != KeyForest::no_parent) perimeter_.append_way_back(entry, trail);
    proof_.offer(std::move(trail));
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
    std::vector<int> bounds(values.size());
    // Far from the length to beat, bounds would cut nothing and double the time.
    if (proof_.upper_bound() - depth <= 2 * proof_.lower_bound()) space_.lower_bounds(keys, bounds);
    for (std::size_t index = 0; index < values.size(); ++index) {
      const std::uint64_t hash =
          Width<>{words_}.hash(&keys[index * words_]) * ((2 * context_.options().seed) + 1);
      ranks_[first + index] = {
          bounds[index] < proof_.upper_bound() - depth ? values[index] : hopeless,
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
      least = std::min(least, chosen.estimate);
    }
    return least;
  }

  Proof& proof_;
  const Space& space_;
  Context& context_;
  std::size_t words_;
  std::size_t width_;
  KeyForest kept_;
  std::size_t layer_ = 0;  // The first of `kept_` that has not been expanded.
  KeyForest candidates_;   // Their parents are numbers in `kept_`.
  KeyForest perimeter_;
  Buffer<Rank> ranks_;
  bool whole_ = true;
};

}  // namespace

void search_beam(Proof& proof, const BeamSettings& settings) { Beam(proof, settings).run(); }

}  // namespace parproof::detail
