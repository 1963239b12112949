#include "parproof/detail/state_map.hpp"

#include <algorithm>
#include <map>
#include <numeric>

#include "core/state_registry.hpp"
#include "parproof/errors.hpp"

namespace parproof::detail {
namespace {

EdgeBatch edges_into(const StateRegistry& states, const EdgeBatch& all, std::size_t parents,
                     std::size_t words) {
  EdgeBatch kept;
  kept.wanted = all.wanted;
  EdgeBatch::Writer writer(kept, words);
  for (std::size_t parent = 0; parent < parents; ++parent) {
    const Keys children = all.children_of(parent);
    const std::size_t first = (children.data() - all.keys().data()) / words;
    states.find(children, [&](std::size_t index, std::uint32_t /*number*/) {
      std::ranges::copy(children.subspan(index * words, words), writer.append());
      if (all.wanted.labels) writer.label(all.labels()[first + index]);
    });
    writer.end_parent();
  }
  return kept;
}

}  // namespace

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
/// needs the number of every successor.
void StateMap::grow(Context& context, bool whole, const StateRegistry* only) {
  const std::size_t words = space_.key_words();
  EdgeBatch batch;
  batch.wanted = {.lost = true, .labels = space_.has_costs()};
  std::vector<Word> keys;
  std::vector<Number> parents;
  std::vector<Number> numbers;
  while (expanded() < size()) {
    if (expanded() == layer_starts_.back()) {
      context.note_depth(static_cast<int>(layer_starts_.size()));
      layer_starts_.push_back(size());
    }
    const Number end =
        expanded() + context.claim(std::min<std::size_t>(64, layer_starts_.back() - expanded()));
    keys.clear();
    parents.clear();
    for (Number state = expanded(); state < end; ++state) {
      if (kind(state) == StateKind::failure || (kind(state) == StateKind::solution && !whole))
        continue;
      parents.push_back(state);
      keys.insert(keys.end(), key(state).begin(), key(state).end());
    }
    space_.expand(Direction::forward, keys, batch);
    context.count_generated(batch.keys().size() / words);
    if (only != nullptr) batch = edges_into(*only, batch, parents.size(), words);
    numbers.resize(batch.keys().size() / words);
    if (targets_.size() + numbers.size() >= UINT32_MAX) throw Stopped(Limit::memory);
    states_->add(
        batch.keys(), [&](std::size_t index) { return parents[batch.parent_at(index * words)]; },
        numbers);
    classify_new_states();

    std::span<Number> rest = numbers;
    for (std::size_t parent = 0; expanded() < end;) {
      if (parent < parents.size() && parents[parent] == expanded()) {
        const std::span<Number> row = rest.first(batch.children_of(parent++).size() / words);
        add_row(row, batch.wanted.labels
                         ? batch.labels().subspan(row.data() - numbers.data(), row.size())
                         : batch.labels());
        rest = rest.subspan(row.size());
      }
      row_starts_.push_back(static_cast<std::uint32_t>(targets_.size()));
    }
  }
}

void StateMap::add_row(std::span<Number> targets, std::span<const EdgeBatch::Label> labels) {
  std::map<Number, MoveCost> cheapest;
  for (std::size_t index = 0; index < labels.size(); ++index) {
    MoveCost& cost = cheapest.try_emplace(targets[index], labels[index].cost).first->second;
    cost = std::min(cost, labels[index].cost);
  }
  for (const auto& [target, cost] : cheapest) costs_.push_back(cost);
  std::ranges::sort(targets);
  const std::size_t distinct = targets.size() - std::ranges::unique(targets).size();
  targets_.resize(edge_count() + distinct);
  std::copy_n(targets.begin(), distinct, targets_.data() + edge_count());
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

std::uint64_t StateMap::measure_distances(Buffer<Number>& distances, MemoryBudget& budget) const {
  // The edges turned round, by a counting sort. Each start is first its row's end.
  Buffer<std::uint32_t> starts(budget);
  Buffer<Number> sources(budget);
  starts.assign_zeros(size() + 1);
  sources.resize(edge_count());
  for (const Number target : targets_.span().first(edge_count())) ++starts[target];
  std::partial_sum(starts.data(), starts.data() + starts.size(), starts.data());
  for (Number state = 0; state < expanded(); ++state) {
    for (const Number target : next(state)) sources[--starts[target]] = state;
  }

  Buffer<Number> queue(budget);
  distances.resize(size());
  std::ranges::fill(distances.span(), nowhere);
  std::size_t done = 0;
  const auto spread_from = [&](const auto& is_origin) {
    for (Number state = 0; state < size(); ++state) {
      if (distances[state] != nowhere || !is_origin(state)) continue;
      distances[state] = 0;
      queue.push_back(state);
    }
    for (; done < queue.size(); ++done) {
      const Number state = queue[done];
      for (std::size_t edge = starts[state]; edge < starts[state + 1]; ++edge) {
        if (distances[sources[edge]] != nowhere) continue;
        distances[sources[edge]] = distances[state] + 1;
        queue.push_back(sources[edge]);
      }
    }
  };
  spread_from([&](Number state) { return kind(state) == StateKind::solution; });
  const std::size_t solvable = queue.size();
  // What leads to a state that was not expanded is not known to be a dead end.
  spread_from(
      [&](Number state) { return state >= expanded() && kind(state) == StateKind::normal; });
  for (const Number state : queue.span().subspan(solvable)) distances[state] = nowhere;
  return size() - queue.size();
}

}  // namespace parproof::detail
