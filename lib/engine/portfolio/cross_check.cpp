#include "portfolio/cross_check.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "core/search_bounds.hpp"
#include "parproof/detail/facets/score.hpp"
#include "parproof/detail/parallel.hpp"

namespace parproof::detail {
namespace {

/// A textbook hash set that numbers its keys. It is apart from `KeyTable` on purpose.
class PlainSet {
 public:
  PlainSet(std::size_t words, Context& context)
      : words_(words), context_(context), keys_(context.memory()), slots_(context.memory()) {
    slots_.assign_zeros(1024);
  }

  [[nodiscard]] std::size_t size() const { return keys_.size() / words_; }
  [[nodiscard]] Keys keys(std::size_t first, std::size_t count) const {
    return keys_.span().subspan(first * words_, count * words_);
  }

  /// Returns the key's number, which is the old `size()` if it is new.
  std::size_t insert(Keys key) {
    if (2 * size() >= slots_.size()) grow();
    std::uint32_t& slot = slot_of(key);
    if (slot != 0) return slot - 1;
    for (const Word word : key) keys_.push_back(word);
    slot = size();
    return slot - 1;
  }

  void insert_all(Keys keys) {
    for (Keys rest = keys; !rest.empty(); rest = rest.subspan(words_))
      __builtin_prefetch(&slots_[home_of(rest.first(words_))]);
    for (Keys rest = keys; !rest.empty(); rest = rest.subspan(words_)) insert(rest.first(words_));
  }

 private:
  [[nodiscard]] std::size_t home_of(Keys key) const {
    std::uint64_t hash = 0;
    for (const Word word : key) hash = Random(hash ^ word).next();
    return hash & (slots_.size() - 1);
  }

  std::uint32_t& slot_of(Keys key) {
    std::size_t place = home_of(key);
    while (slots_[place] != 0 && !std::ranges::equal(key, keys(slots_[place] - 1, 1)))
      place = (place + 1) & (slots_.size() - 1);
    return slots_[place];
  }

  void grow() {
    if (slots_.size() > UINT32_MAX) throw Stopped(Limit::memory);
    slots_.assign_zeros(4 * slots_.size());
    for (std::size_t number = 0; number < size(); ++number) {
      if (number % 65'536 == 0) context_.check();
      slot_of(keys(number, 1)) = number + 1;
    }
  }

  std::size_t words_;
  Context& context_;
  Buffer<Word> keys_;
  Buffer<std::uint32_t> slots_;  // A key's number plus one, or 0.
};

constexpr std::size_t plain_batch = 64;

/// Tries every line of so many moves, and stores nothing.
bool solves_within(const Space& space, Context& context, Keys keys, std::span<EdgeBatch> batches) {
  if (batches.empty()) return false;
  while (!keys.empty()) {
    const std::size_t count = context.claim(std::min(plain_batch, keys.size() / space.key_words()));
    space.expand(Direction::forward, keys.first(count * space.key_words()), batches[0]);
    keys = keys.subspan(count * space.key_words());
    if (space.find_solved(batches[0].keys()) ||
        solves_within(space, context, batches[0].keys(), batches.subspan(1)))
      return true;
  }
  return false;
}

/// Breadth first. Whether some solution has at most so many moves.
bool is_solvable_within(const Space& space, Context& context, int moves) {
  // The last layers are nearly all the work, and storing them would cost more than it saves.
  constexpr int unstored_moves = 2;
  if (moves < 0 || space.kind_of(space.start()) == StateKind::failure) return false;
  if (space.find_solved(space.start())) return true;
  PlainSet seen(space.key_words(), context);
  seen.insert(space.start());
  std::size_t next = 0;
  for (EdgeBatch batch; moves > unstored_moves && next < seen.size(); --moves) {
    for (const std::size_t end = seen.size(); next < end;) {
      const std::size_t count = context.claim(std::min(plain_batch, end - next));
      space.expand(Direction::forward, seen.keys(next, count), batch);
      if (space.find_solved(batch.keys())) return true;
      seen.insert_all(batch.keys());
      next += count;
    }
  }
  constexpr std::size_t share = 4096;
  return !parallel_for(context.threads(), (seen.size() - next + share - 1) / share,
                       [&](unsigned /*worker*/, std::size_t part) {
                         std::vector<EdgeBatch> batches(moves);
                         const std::size_t first = next + (part * share);
                         return !solves_within(
                             space, context, seen.keys(first, std::min(share, seen.size() - first)),
                             batches);
                       });
}

/// Dijkstra's search. Whether some solution costs less than this.
bool is_solvable_below(const Space& space, Context& context, TotalCost limit) {
  if (space.kind_of(space.start()) == StateKind::failure) return false;
  struct Waiting {
    TotalCost cost;
    std::size_t number;
  };
  PlainSet seen(space.key_words(), context);
  Buffer<TotalCost> costs(context.memory());
  Buffer<Waiting> heap(context.memory());
  const auto reach = [&](Keys key, TotalCost cost) {
    if (cost >= limit) return;
    const std::size_t number = seen.insert(key);
    if (number == costs.size()) costs.push_back(limit);
    if (cost >= costs[number]) return;
    costs[number] = cost;
    heap.push_back({cost, number});
    std::ranges::push_heap(heap.span(), std::greater{}, &Waiting::cost);
  };
  EdgeBatch edges;
  edges.wanted.labels = true;
  for (reach(space.start(), 0); heap.size() != 0;) {
    const auto [cost, number] = heap[0];
    std::ranges::pop_heap(heap.span(), std::greater{}, &Waiting::cost);
    heap.resize(heap.size() - 1);
    if (cost != costs[number]) continue;
    if (space.find_solved(seen.keys(number, 1))) return true;
    context.claim(1);
    space.expand(Direction::forward, seen.keys(number, 1), edges);
    for (std::size_t index = 0; index < edges.labels().size(); ++index)
      reach(edges.keys().subspan(index * space.key_words(), space.key_words()),
            sum_of(cost, edges.labels()[index].cost));
  }
  return false;
}

/// Keeps the best score with which each state is reached after each number of moves.
std::int64_t plain_highest_score(const Space& space, Context& context) {
  const ScoreFacet& scored = *space.facet<ScoreFacet>();
  struct Layer {
    PlainSet states;
    Buffer<std::int64_t> scores;
  };
  const auto make_layer = [&] {
    return std::make_unique<Layer>(
        Layer{{space.key_words(), context}, Buffer<std::int64_t>(context.memory())});
  };
  std::unique_ptr<Layer> layer = make_layer();
  layer->states.insert(space.start());
  layer->scores.push_back(0);
  std::optional<std::int64_t> best;
  EdgeBatch batch;
  std::vector<int> points;
  for (int left = scored.moves_left(space.start()); left > 0; --left) {
    const std::unique_ptr<Layer> before = std::exchange(layer, make_layer());
    for (std::size_t number = 0; number < before->states.size(); ++number) {
      context.claim(1);
      scored.expand(before->states.keys(number, 1), batch, points);
      if (points.empty()) best = std::max(best, std::optional(before->scores[number]));
      for (std::size_t move = 0; move < points.size(); ++move) {
        const std::int64_t score = before->scores[number] + points[move];
        if (left == 1) {
          best = std::max(best, std::optional(score));
          continue;
        }
        const std::size_t next =
            layer->states.insert(batch.keys().subspan(move * space.key_words(), space.key_words()));
        if (next == layer->scores.size()) layer->scores.push_back(score);
        layer->scores[next] = std::max(layer->scores[next], score);
      }
    }
  }
  return best.value_or(0);
}

/// Says what plain search found instead; empty when it agrees.
std::string disagreement(const Space& space, Context& context, const Verdict& verdict) {
  if (verdict.status == Status::unsolvable)
    return is_solvable_within(space, context, INT_MAX) ? "a solution" : "";
  if (verdict.objective == Objective::highest_score) {
    const std::int64_t best = plain_highest_score(space, context);
    return best == verdict.score ? "" : fmt::format("a highest score of {}", best);
  }
  // The solution itself has been validated already.
  const int second = verdict.status == Status::optimal ? verdict.second_cost.value_or(0) : 0;
  if (space.has_costs()
          ? !is_solvable_below(space, context, total_of({verdict.lower_bound, second}))
          : !is_solvable_within(space, context, verdict.lower_bound - 1))
    return {};
  return fmt::format("a solution below the lower bound of {}", verdict.lower_bound);
}

}  // namespace

bool cross_check(const Space& space, Context& context, const Verdict& verdict) {
  if (space.abilities().has(Ability::incomplete)) return false;
  const bool is_proved = verdict.status == Status::optimal || verdict.status == Status::unsolvable;
  if (!is_proved && (verdict.stopped_by != Limit::none || space.abilities().has(Ability::scored)))
    return false;
  std::string found;
  if (limit_met_by([&] { found = disagreement(space, context, verdict); }) != Limit::none)
    return false;
  if (found.empty()) return true;
  throw std::logic_error(
      fmt::format("the cross-check disagrees with the verdict '{}', which relies on [{}]: plain "
                  "search finds {}",
                  name_of(verdict.status), fmt::join(verdict.relies_on, ", "), found));
}

}  // namespace parproof::detail
