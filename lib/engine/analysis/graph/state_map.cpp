#include "parproof/detail/state_map.hpp"

#include <algorithm>
#include <chrono>

#include "analysis/graph/row_slice.hpp"
#include "core/state_registry.hpp"
#include "parproof/errors.hpp"
#include "team.hpp"

namespace parproof::detail {

StateMap::StateMap(const Space& space, Context& context, bool whole, const StateRegistry* only)
    : space_(space),
      states_(std::make_unique<StateRegistry>(space, context)),
      kinds_(context.memory()),
      row_starts_(context.memory()),
      targets_(context.memory()),
      costs_(context.memory()),
      layer_starts_{0} {
  try {
    row_starts_.push_back(0);
    states_->add_roots(space.start());
    classify_new_states();
  } catch (const Stopped&) {
    throw UsageError("the memory limit leaves no room for a single state");
  }
  try {
    grow(context, whole, only);
  } catch (const Stopped& stop) {
    stopped_by_ = stop.limit;
  }
}

StateMap::~StateMap() = default;

void StateMap::classify_new_states() {
  const std::size_t known = kinds_.size();
  kinds_.resize(states_->size());
  space_.classify(states_->keys(known, states_->size()), kinds_.span().subspan(known));
}

/// It has a breadth-first loop of its own because it passes over the states where play ends, and
/// needs the number of every successor. It goes in rounds, which threads share slice by slice.
void StateMap::grow(Context& context, bool whole, const StateRegistry* only) {
  // A round is not charged to the memory limit.
  constexpr std::size_t words_a_round = 1 << 18;
  constexpr std::size_t words_a_slice = 1 << 14;
  std::size_t slice_states = 1;
  struct alignas(64) Scratch {
    EdgeBatch edges;
  };
  std::vector<Scratch> scratch(context.threads());
  std::vector<RowSlice> slices;
  Team team(context.threads());
  for (std::size_t stride = 1; expanded() < size();) {
    if (expanded() == layer_starts_.back()) {
      context.note_depth(static_cast<int>(layer_starts_.size()));
      layer_starts_.push_back(size());
    }
    const auto began = std::chrono::steady_clock::now();
    const Number first = expanded();
    const std::size_t states =
        context.claim(std::min<std::size_t>(stride * slice_states, layer_starts_.back() - first));
    const std::size_t count = (states + slice_states - 1) / slice_states;
    if (slices.size() < count) slices.resize(count);
    std::atomic<std::size_t> generated = 0;
    team.for_each(count, [&](unsigned worker, std::size_t index) {
      generated += slices[index].expand(*this, *states_, first + (index * slice_states),
                                        first + std::min(states, (index + 1) * slice_states), whole,
                                        only, scratch[worker].edges);
      return true;
    });
    context.count_generated(generated);
    if (edge_count() + generated >= UINT32_MAX) throw Stopped(Limit::memory);
    add_rows(std::span(slices).first(count), team);
    const std::size_t words_a_state = space_.key_words() * (1 + (generated / states));
    slice_states = std::clamp<std::size_t>(words_a_slice / words_a_state, 1,
                                           std::min(2 * slice_states, RowSlice::most_states));
    const std::size_t fitting = words_a_round / (slice_states * words_a_state);
    const std::size_t most = std::max<std::size_t>(1, std::min(2 * count, fitting));
    stride =
        std::min(most, next_stride(stride, (std::chrono::steady_clock::now() - began) / 4, most));
  }
}

void StateMap::add_rows(std::span<RowSlice> slices, Team& team) {
  for (RowSlice& slice : slices) {
    slice.number_new(*states_);
    classify_new_states();
  }
  team.for_each(slices.size(), [&](unsigned /*worker*/, std::size_t index) {
    slices[index].tidy();
    return true;
  });
  for (const RowSlice& slice : slices) {
    const std::size_t start = edge_count();
    targets_.resize(start + slice.targets().size());
    std::ranges::copy(slice.targets(), targets_.data() + start);
    for (const MoveCost cost : slice.costs()) costs_.push_back(cost);
    for (const std::uint32_t end : slice.row_ends())
      row_starts_.push_back(static_cast<std::uint32_t>(start + end));
  }
}

Keys StateMap::key(Number state) const { return states_->keys(state, state + 1); }

int StateMap::depth(Number state) const {
  return static_cast<int>(std::ranges::upper_bound(layer_starts_, state) - layer_starts_.begin()) -
         1;
}

std::vector<std::uint64_t> StateMap::per_depth() const {
  std::vector<std::uint64_t> counts;
  for (std::size_t layer = 0; layer < layer_starts_.size() && layer_starts_[layer] < size();
       ++layer) {
    counts.push_back((layer + 1 < layer_starts_.size() ? layer_starts_[layer + 1] : size()) -
                     layer_starts_[layer]);
  }
  return counts;
}

std::vector<std::size_t> StateMap::choices(Number state) const {
  const Width<> width{space_.key_words()};
  EdgeBatch batch;
  batch.wanted = {.lost = true, .labels = space_.has_costs()};
  if (!next(state).empty()) space_.expand(Direction::forward, key(state), batch);
  std::vector<std::size_t> places;
  // New states are numbered in the order of their moves, so among many the search goes on from the
  // last.
  const bool goes_round = next(state).size() > 512;
  std::size_t place = 0;
  for (const Number target : next(state)) {
    if (!goes_round) place = 0;
    while (!width.equal(&batch.keys()[place * width.words()], key(target).data()) ||
           (batch.wanted.labels && batch.labels()[place].cost != costs(state)[places.size()]))
      place = (place + 1) * width.words() == batch.keys().size() ? 0 : place + 1;
    places.push_back(place);
  }
  return places;
}

std::vector<StateMap::Number> StateMap::way_to(Number state) const {
  std::vector<Number> way = {state};
  while (way.back() != 0) way.push_back(states_->parent_of(way.back()));
  std::ranges::reverse(way);
  return way;
}

}  // namespace parproof::detail
