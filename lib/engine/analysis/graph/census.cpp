#include "analysis/graph/census.hpp"

#include <bit>
#include <mutex>
#include <numeric>

#include "core/state_registry.hpp"
#include "search/layered/storage.hpp"

namespace parproof::detail {
namespace {

/// How many different keys there are. `slots` is scratch.
template <class KeyWidth>
std::size_t count_distinct(KeyWidth width, Keys keys, std::vector<const Word*>& slots) {
  slots.assign(std::bit_ceil(4 * keys.size() / width.words()), nullptr);
  std::size_t distinct = 0;
  for (std::size_t word = 0; word < keys.size(); word += width.words()) {
    std::size_t place = scale(width.hash(&keys[word]), slots.size());
    while (slots[place] != nullptr && !width.equal(slots[place], &keys[word]))
      place = (place + 1) & (slots.size() - 1);
    distinct += std::exchange(slots[place], &keys[word]) == nullptr ? 1 : 0;
  }
  return distinct;
}

class CensusTaker {
 public:
  CensusTaker(const Space& space, Context& context, bool whole)
      : space_(space),
        context_(context),
        whole_(whole),
        width_(space.key_words()),
        canonical_(space, context, false),
        storage_(canonical_,
                 {.purpose = whole ? "whole census" : "census",
                  .forgets = true,
                  .has_ends = !whole || space.abilities().has(Ability::failing)},
                 context),
        store_(storage_.open(Direction::forward)),
        ends_(space, context),
        workers_(context.threads()) {}

  void run(Census& census) {
    for (std::uint64_t size = begin(census); size != 0;) {
      const std::size_t depth = census.per_depth.size();
      const std::uint64_t before = depth == 0 ? 1 : census.per_depth.back();
      context_.note_depth(static_cast<int>(depth));
      context_.note_stored(store_->size());
      if (depth >= 2) store_->forget(depth - 2);
      store_->begin_layer(static_cast<std::uint64_t>(
          static_cast<double>(size) * static_cast<double>(size) / static_cast<double>(before)));
      store_->scan(depth, [&](unsigned worker, Keys keys) {
        visit(worker, keys);
        return true;
      });
      const auto [repeats, transitions, solved] = take_tallies();
      census.transitions += transitions;
      census.solved_states += solved;
      if (size == repeats) break;
      census.per_depth.push_back(size - repeats);
      size = store_->finish_layer(notes_of(census));
    }
    storage_.discard();
  }

 private:
  struct alignas(64) Worker {
    EdgeBatch batch;
    std::vector<StateKind> kinds;
    std::vector<Word> open;
    std::vector<const Word*> slots;
    std::uint64_t repeats = 0;
    std::uint64_t transitions = 0;
    std::uint64_t solved = 0;
  };

  /// A layer's notes are the transitions, the solved states and the counts of the layers before it.
  static std::vector<Word> notes_of(const Census& census) {
    std::vector<Word> notes = {census.transitions, census.solved_states};
    notes.insert(notes.end(), census.per_depth.begin(), census.per_depth.end());
    return notes;
  }

  /// Returns the size of the first layer that has not been counted.
  std::uint64_t begin(Census& census) {
    const auto [sizes, notes] = store_->resume();
    if (sizes.empty()) {
      store_->begin_layer(1);
      store_->add(0, space_.start());
      return store_->finish_layer(notes_of(census));
    }
    census.transitions = notes.at(0);
    census.solved_states = notes.at(1);
    census.per_depth.assign(notes.begin() + 2, notes.end());
    return sizes.back();
  }

  std::array<std::uint64_t, 3> take_tallies() {
    std::array<std::uint64_t, 3> tallies{};
    for (Worker& worker : workers_) {
      tallies[0] += std::exchange(worker.repeats, 0);
      tallies[1] += std::exchange(worker.transitions, 0);
      tallies[2] += std::exchange(worker.solved, 0);
    }
    store_->sum(tallies);
    return tallies;
  }

  /// A state where play ends has moves into it and none out. So it may come again at any depth,
  /// which a store that looks only two layers back does not see.
  bool is_repeated_end(Keys key) {
    if (store_->checks_all_layers()) return false;
    const std::scoped_lock lock(mutex_);
    const std::size_t before = ends_.size();
    ends_.add_roots(key);
    return ends_.size() == before;
  }

  void visit(unsigned number, Keys keys) {
    Worker& worker = workers_[number];
    worker.kinds.resize(keys.size() / width_);
    space_.classify(keys, worker.kinds);
    worker.open.clear();
    for (std::size_t index = 0; index < worker.kinds.size(); ++index) {
      const Keys key = keys.subspan(index * width_, width_);
      const StateKind kind = worker.kinds[index];
      if (kind == StateKind::normal || (kind == StateKind::solution && whole_)) {
        for (const Word word : key) worker.open.push_back(word);
      } else if (is_repeated_end(key)) {
        ++worker.repeats;
        continue;
      }
      worker.solved += kind == StateKind::solution ? 1 : 0;
    }
    const std::size_t parents = worker.open.size() / width_;
    if (parents != 0 && context_.claim(parents) < parents) throw Stopped(Limit::nodes);
    worker.batch.wanted.lost = true;
    space_.expand(Direction::forward, worker.open, worker.batch);
    context_.count_generated(worker.batch.keys().size() / width_);
    with_width(width_, [&](auto width) {
      for (std::size_t parent = 0; parent < parents; ++parent) {
        worker.transitions += count_distinct(width, worker.batch.children_of(parent), worker.slots);
      }
    });
    store_->add(number, worker.batch.keys());
  }

  const Space& space_;
  Context& context_;
  bool whole_;
  std::size_t width_;
  CanonicalForm canonical_;
  Storage storage_;
  std::unique_ptr<LayerStore> store_;
  std::mutex mutex_;
  StateRegistry ends_;
  std::vector<Worker> workers_;
};

}  // namespace

std::uint64_t Census::states() const {
  return std::accumulate(per_depth.begin(), per_depth.end(), std::uint64_t{0});
}

Census census_of(const StateMap& map) {
  Census census{map.per_depth(), map.edge_count(), 0, map.stopped_by()};
  for (StateMap::Number state = 0; state < map.size(); ++state) {
    census.solved_states += map.kind(state) == StateKind::solution ? 1 : 0;
  }
  return census;
}

Census take_census(const Space& space, Context& context, bool whole) {
  Census census;
  try {
    CensusTaker(space, context, whole).run(census);
  } catch (const Stopped& stop) {
    census.stopped_by = stop.limit;
  }
  return census;
}

}  // namespace parproof::detail
