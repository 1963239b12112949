#include "techniques/pattern/pattern_builder.hpp"

#include <algorithm>
#include <array>
#include <thread>

#include "core/identity.hpp"
#include "parproof/detail/facets/pattern.hpp"
#include "parproof/detail/parallel.hpp"
#include "techniques/pattern/table_file.hpp"

namespace parproof::detail {

PatternBuilder::PatternBuilder(const Pattern& pattern) { table_.assign_zeros(pattern.entries()); }

Reservation PatternBuilder::prepare(const Patterns& patterns, Context& context) {
  Reservation tables(context.memory());
  for (const auto& pattern : patterns) tables.add(pattern->entries());
  const auto is_ready = [](const auto& pattern) { return pattern->table() != nullptr; };
  const double began = context.statistics().seconds;
  while (!std::ranges::all_of(patterns, is_ready)) {
    context.check();
    parallel_for(context.threads(), patterns.size(), [&](unsigned /*worker*/, std::size_t index) {
      work_on(*patterns[index], context);
      return true;
    });
    // What is left is in the hands of another level's search.
    if (!std::ranges::all_of(patterns, is_ready))
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
  }
  context.note_setup(context.statistics().seconds - began);
  return tables;
}

void PatternBuilder::work_on(const Pattern& pattern, Context& context) {
  const std::unique_lock lock(pattern.building_, std::try_to_lock);
  if (!lock.owns_lock() || pattern.table() != nullptr) return;
  const TableFile file(context.options().table_folder, problem_identity(pattern));
  const bool is_new = pattern.builder_ == nullptr;
  if (is_new) pattern.builder_ = std::make_shared<PatternBuilder>(pattern);
  PatternBuilder& builder = *pattern.builder_;
  if (!is_new || !file.read(builder.table_.span())) {
    builder.build(pattern, context);
    file.write(builder.table_.span());
  }
  pattern.table_.store(builder.table_.data(), std::memory_order_release);
}

void PatternBuilder::settle(std::uint32_t state, int hidden_bits, int distance) {
  seen_[state / 64] |= Word{1} << (state % 64);
  std::uint8_t& entry = table_[state >> hidden_bits];
  if (entry == 0) entry = static_cast<std::uint8_t>(std::min(distance + 1, UINT8_MAX));
}

void PatternBuilder::spread_by_moves(const Pattern& pattern, Context& context) {
  const int hidden = pattern.hidden_bits();
  Reservation scratch(context.memory());
  std::vector<std::uint32_t> next;
  for (; !layer_.empty(); ++depth_) {
    while (expanded_ < layer_.size()) {
      context.check();
      scratch.resize((layer_.capacity() + next_layer_.capacity()) * sizeof(std::uint32_t));
      const std::size_t count = std::min<std::size_t>(64, layer_.size() - expanded_);
      next.clear();
      pattern.expand(std::span(layer_).subspan(expanded_, count), next);
      for (const std::uint32_t state : next) __builtin_prefetch(&seen_[state / 64]);
      for (const std::uint32_t state : next) {
        if (is_seen(state)) continue;
        // First, since it may throw: a state that was seen and never expanded would raise
        // distances.
        next_layer_.push_back(state);
        settle(state, hidden, depth_ + 1);
      }
      expanded_ += count;
    }
    layer_ = std::exchange(next_layer_, {});
    expanded_ = 0;
  }
}

/// Dijkstra's search. A state may wait in several buckets, and is settled in the first.
void PatternBuilder::spread_by_costs(const Pattern& pattern, Context& context) {
  constexpr std::size_t batch_states = 64;
  const int hidden = pattern.hidden_bits();
  Reservation scratch(context.memory());
  std::array<std::vector<std::uint32_t>*, UINT8_MAX + 1> bucket_at{};
  std::vector<std::uint32_t> batch;
  std::vector<std::uint32_t> next;
  std::vector<int> costs;
  while (!buckets_.empty()) {
    auto& [distance, waiting] = *buckets_.begin();
    context.check();
    std::size_t held = 0;
    for (const auto& [each, bucket] : buckets_) held += bucket.capacity();
    scratch.resize(held * sizeof(std::uint32_t));
    batch.assign(waiting.end() - std::min<std::ptrdiff_t>(batch_states, std::ssize(waiting)),
                 waiting.end());
    for (const std::uint32_t state : batch) __builtin_prefetch(&seen_[state / 64]);
    next.clear();
    costs.clear();
    for (const std::uint32_t state : batch) {
      if (!is_seen(state)) pattern.expand_with_costs(state, next, costs);
    }
    for (const std::uint32_t state : next) __builtin_prefetch(&seen_[state / 64]);
    const std::size_t rest = waiting.size() - batch.size();
    for (std::size_t index = 0; index < next.size(); ++index) {
      if (costs[index] < 0) reject_negative_cost({costs[index], 0});
      if (is_seen(next[index])) continue;
      const int reached = std::min(distance + std::min(costs[index], UINT8_MAX), UINT8_MAX);
      if (bucket_at[reached] == nullptr) bucket_at[reached] = &buckets_[reached];
      bucket_at[reached]->push_back(next[index]);
    }
    // Last, since all before may throw, and the next level's search must find the batch waiting.
    for (const std::uint32_t state : batch) settle(state, hidden, distance);
    const auto first = waiting.begin() + static_cast<std::ptrdiff_t>(rest);
    waiting.erase(first, first + std::ssize(batch));
    if (waiting.empty()) buckets_.erase(buckets_.begin());
  }
}

void PatternBuilder::build(const Pattern& pattern, Context& context) {
  const std::size_t seen_words = ((pattern.entries() << pattern.hidden_bits()) / 64) + 1;
  Reservation scratch(context.memory());
  scratch.add(seen_words * sizeof(Word));
  if (seen_.size() == 0) {
    (pattern.has_costs() ? buckets_[0] : layer_).assign(1, pattern.goal());
    seen_.assign_zeros(seen_words);
    if (!pattern.has_costs()) settle(pattern.goal(), pattern.hidden_bits(), 0);
  }
  spread_by_moves(pattern, context);
  spread_by_costs(pattern, context);
  seen_.release();
  for (std::uint8_t& entry : table_.span()) entry -= entry != 0 ? 1 : 0;
}

Patterns patterns_of(const Space& space) {
  const auto* facet = space.facet<PatternFacet>();
  return facet != nullptr ? facet->patterns() : Patterns{};
}

namespace {

Patterns patterns_in(const SearchBounds& bounds, Tier tier) {
  Patterns patterns = patterns_of(bounds.space());
  std::erase_if(patterns, [&](const auto& pattern) {
    return pattern->is_refinement() != (tier == Tier::refining);
  });
  return patterns;
}

std::size_t entries_in(const Patterns& patterns) {
  std::size_t entries = 0;
  for (const auto& pattern : patterns) entries += pattern->entries();
  return entries;
}

}  // namespace

std::size_t unbuilt_entries(const SearchBounds& bounds, Tier tier) {
  std::size_t entries = 0;
  for (const auto& pattern : patterns_in(bounds, tier)) {
    if (pattern->table() == nullptr &&
        !TableFile(bounds.context().options().table_folder, problem_identity(*pattern)).exists())
      entries += pattern->entries();
  }
  return entries;
}

void prepare_tables(SearchBounds& bounds) {
  if (bounds.tables || bounds.has_outside_bound()) return;
  const Patterns patterns = patterns_in(bounds, Tier::basic);
  if (patterns.empty()) return;
  bounds.tables.emplace(PatternBuilder::prepare(patterns, bounds.context()));
  bounds.raise_by_heuristic();
}

bool can_refine_tables(const SearchBounds& bounds) {
  // While a table is built, its marks and its layers take about so many times its size.
  constexpr std::size_t scratch_an_entry = 3;
  const Patterns patterns = patterns_in(bounds, Tier::refining);
  if (patterns.empty() || !bounds.tables ||
      bounds.tables->bytes() > entries_in(patterns_in(bounds, Tier::basic)))
    return false;
  const std::size_t at_once = std::min<std::size_t>(bounds.context().threads(), patterns.size());
  const std::size_t scratch =
      scratch_an_entry * unbuilt_entries(bounds, Tier::refining) * at_once / patterns.size();
  return entries_in(patterns) + scratch <= bounds.context().memory().available();
}

void refine_tables(SearchBounds& bounds) {
  const std::size_t bytes =
      PatternBuilder::prepare(patterns_in(bounds, Tier::refining), bounds.context()).bytes();
  bounds.tables.value().add(bytes);
  bounds.raise_by_heuristic();
}

}  // namespace parproof::detail
