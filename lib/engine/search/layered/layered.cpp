#include "search/layered/layered.hpp"

#include <algorithm>

namespace parproof::detail {
namespace {

/// A layer of fewer states is cheaper to fill in vain than to expand twice.
constexpr std::uint64_t least_looked_at = 1024;

/// Where layers grow this fast, the last one would be most of the memory, and would never be used.
constexpr double look_first_growth = 2;

/// Where they grow this fast, a search cannot end by exhaustion within the next layer or two.
constexpr double steady_growth = 4;

/// Beyond this size and growth a layer is put off, until no more lengths can be tried without it at
/// little extra cost: those of one move, of one more into a filter, and of two.
constexpr double huge_layer = 5e7;
constexpr double huge_growth = 6;
constexpr std::size_t steps_before_a_huge_layer = 3;

}  // namespace

LayeredSearch::LayeredSearch(SearchBounds& bounds, const LayeredSettings& settings)
    : bounds_(bounds),
      settings_(settings),
      canonical_(bounds.space(), bounds.context(), settings.symmetry) {
  if (canonical_.merges() || canonical_.reflects()) canonical_.check(bounds.sample());
  frontiers_.emplace(bounds, settings, canonical_);
}

double LayeredSearch::next_expansions() {
  return look_ahead_ ? look_ahead_->next_expansions()
                     : static_cast<double>(frontiers_->smallest().newest_size());
}

void LayeredSearch::step() {
  try {
    advance();
  } catch (const Stopped& stop) {
    if (stop.limit != Limit::memory || !settings_.beyond_memory || stored_layers_ == 0) throw;
    // A store that has run out of memory is spoilt, so the layers that fitted are made again.
    most_layers_ = std::min(std::exchange(stored_layers_, 0), most_layers_ - 1);
    look_ahead_.reset();
    frontiers_.emplace(bounds_, settings_, canonical_);
  }
}

void LayeredSearch::finish() { frontiers_->storage().discard(); }

void LayeredSearch::advance() {
  Frontier& frontier = frontiers_->smallest();
  if (frontier.newest_size() == 0) {
    frontiers_->refute_by_exhaustion(frontier);
    return;
  }
  if (!look_ahead_) {
    has_stopped_storing_ = stored_layers_ == most_layers_ || is_hopeless_to_store(frontier);
    if (has_stopped_storing_ || is_huge(frontier)) look_ahead_.emplace(*frontiers_, frontier);
  }
  if (look_ahead_ && (has_stopped_storing_ || look_ahead_->steps() < steps_before_a_huge_layer)) {
    look_ahead_->step();
    return;
  }
  look_ahead_.reset();
  if (frontiers_->is_reflected() ||
      (frontier.store().delays_duplicates() && frontier.newest_size() >= least_looked_at &&
       frontier.growth() >= look_first_growth)) {
    look_then_fill(frontier);
  } else {
    frontiers_->meet_and_fill(frontier);
  }
  if (bounds_.settled()) return;
  frontier.finish_layer();
  frontiers_->note_stored();
  if (frontiers_->is_reflected() && frontier.newest_size() != 0)
    frontiers_->look_for_meeting(frontier, 0);
  ++stored_layers_;
}

/// Spares the time of filling all memory in vain, by counting on some of the layer after the next.
/// The guess is rough, so it must be well over what is free.
bool LayeredSearch::is_hopeless_to_store(const Frontier& frontier) {
  const double keys = frontier.expected_size() * (1 + (frontier.growth() / 8));
  return settings_.beyond_memory && frontier.growth() >= steady_growth &&
         keys * static_cast<double>(bounds_.space().key_words() * sizeof(Word)) >
             1.5 * static_cast<double>(frontiers_->storage().available());
}

bool LayeredSearch::is_huge(const Frontier& frontier) const {
  return settings_.beyond_memory && frontier.growth() >= huge_growth &&
         frontier.expected_size() > huge_layer;
}

/// Looking first costs a second expansion of the newest layer, which is small beside the next.
void LayeredSearch::look_then_fill(Frontier& frontier) {
  const bool looked = frontiers_->look_for_meeting(frontier, 1);
  if (bounds_.settled()) return;
  frontier.begin_layer();
  const auto store = [&](unsigned worker, Keys keys) {
    frontier.store().add(worker, keys);
    return std::nullopt;
  };
  run_sweep(frontier, {.counted = !looked, .visit = store}, canonical_, bounds_.context());
}

void search_layers(SearchBounds& bounds, const LayeredSettings& settings) {
  LayeredSearch search(bounds, settings);
  while (!bounds.settled()) search.step();
  search.finish();
}

}  // namespace parproof::detail
