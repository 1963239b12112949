#include "techniques/pattern/pattern_builder.hpp"

#include <algorithm>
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

void PatternBuilder::build(const Pattern& pattern, Context& context) {
  const int hidden = pattern.hidden_bits();
  const std::size_t seen_words = ((pattern.entries() << hidden) / 64) + 1;
  Reservation scratch(context.memory());
  scratch.add(seen_words * sizeof(Word));
  const auto reach = [&](std::uint32_t state, int depth, std::vector<std::uint32_t>& layer) {
    Word& word = seen_[state / 64];
    if (((word >> (state % 64)) & 1) != 0) return;
    // First, since it may throw: a state that was seen and never expanded would raise distances.
    layer.push_back(state);
    word |= Word{1} << (state % 64);
    std::uint8_t& entry = table_[state >> hidden];
    if (entry == 0) entry = static_cast<std::uint8_t>(std::min(depth + 1, UINT8_MAX));
  };
  if (seen_.size() == 0) {
    seen_.assign_zeros(seen_words);
    reach(pattern.goal(), 0, layer_);
  }

  std::vector<std::uint32_t> next;
  for (; !layer_.empty(); ++depth_) {
    while (expanded_ < layer_.size()) {
      context.check();
      scratch.resize((seen_words * sizeof(Word)) +
                     ((layer_.capacity() + next_layer_.capacity()) * sizeof(std::uint32_t)));
      const std::size_t count = std::min<std::size_t>(64, layer_.size() - expanded_);
      next.clear();
      pattern.expand(std::span(layer_).subspan(expanded_, count), next);
      for (const std::uint32_t state : next) __builtin_prefetch(&seen_[state / 64]);
      for (const std::uint32_t state : next) reach(state, depth_ + 1, next_layer_);
      expanded_ += count;
    }
    layer_ = std::exchange(next_layer_, {});
    expanded_ = 0;
  }
  seen_.release();
  for (std::uint8_t& entry : table_.span()) entry -= entry != 0 ? 1 : 0;
}

Patterns patterns_of(const Space& space) {
  const auto* facet = space.facet<PatternFacet>();
  return facet != nullptr ? facet->patterns() : Patterns{};
}

void prepare_tables(SearchBounds& bounds) {
  if (bounds.tables || bounds.has_outside_bound()) return;
  const Patterns patterns = patterns_of(bounds.space());
  if (patterns.empty()) return;
  bounds.tables.emplace(PatternBuilder::prepare(patterns, bounds.context()));
  bounds.raise_by_heuristic();
}

}  // namespace parproof::detail
