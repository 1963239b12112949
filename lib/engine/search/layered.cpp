#include "search/layered.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <mutex>
#include <stdexcept>

#include "store/chunk_pool.hpp"
#include "store/layer_store.hpp"

namespace parproof::detail {
namespace {

/// The layers that have grown from the start, or from the goals.
struct Side {
  Direction direction;
  std::unique_ptr<LayerStore> store;
  std::vector<std::uint64_t> sizes{};

  [[nodiscard]] std::size_t depth() const { return sizes.size() - 1; }

  [[nodiscard]] double growth() const {
    if (sizes.size() < 2) return 4;
    return static_cast<double>(sizes.back()) / static_cast<double>(sizes[depth() - 1]);
  }
};

/// A move from a side's newest layer to a state that ends the search.
struct Meeting {
  Key parent;
  Key child;
};

/// Breadth-first search from one end or both.
///
/// Between steps, no solution is as short as the two depths together. So a neighbour of one side's
/// newest layer that lies on a solution one move longer is in the other side's newest layer, and
/// any such meeting is optimal. With one side, the solved states stand in for that layer.
class LayeredSearch {
 public:
  LayeredSearch(Proof& proof, bool from_both_ends)
      : proof_(proof),
        space_(proof.space()),
        context_(proof.context()),
        width_(space_.key_words()),
        pool_(width_, context_.memory()),
        batches_(context_.threads()) {
    add_side(Direction::forward, space_.start());
    if (from_both_ends) add_side(Direction::backward, space_.goals());
  }

  LayeredSearch(const LayeredSearch&) = delete;
  LayeredSearch& operator=(const LayeredSearch&) = delete;
  ~LayeredSearch() { note_stored(); }

  void run() {
    while (!proof_.settled()) {
      Side& side = *std::ranges::min_element(
          sides_, {}, [](const Side& candidate) { return candidate.sizes.back(); });
      if (side.sizes.back() == 0) {
        proof_.refute(exhaustion(side));
      } else {
        step(side);
      }
    }
  }

 private:
  enum class Work : std::uint8_t { meet, store, both };

  struct alignas(64) WorkerBatch : Batch {};

  void add_side(Direction direction, const std::vector<Word>& ends) {
    Side side{direction, space_.abilities().has(Ability::undoable)
                             ? make_sorted_store(width_, pool_, context_)
                             : make_table_store(width_, context_)};
    side.store->begin_layer(ends.size() / width_);
    side.store->add(0, ends);
    side.sizes.push_back(side.store->finish_layer());
    sides_.push_back(std::move(side));
  }

  [[nodiscard]] Side* other_than(const Side& side) {
    return sides_.size() == 1 ? nullptr : &sides_[side.direction == Direction::forward ? 1 : 0];
  }

  void note_stored() {
    std::uint64_t stored = 0;
    for (const Side& side : sides_) stored += side.store->size();
    context_.note_stored(stored);
  }

  static std::string exhaustion(const Side& side) {
    const std::uint64_t count = side.store->size();
    const char* plural = count == 1 ? "" : "s";
    return side.direction == Direction::forward
               ? fmt::format("play can reach only {} position{}, and none is solved", count, plural)
               : fmt::format("the goal can be reached from only {} position{}, and not the start",
                             count, plural);
  }

  /// Tries the next length, and deepens the side if that is not the optimum.
  void step(Side& side) {
    int length = 1;
    for (const Side& each : sides_) length += static_cast<int>(each.depth());
    context_.note_depth(length);
    if (Side* other = other_than(side)) other->store->prepare_to_meet();

    // A fast-growing last layer would be most of the memory, and would never be used. Looking for
    // the meeting first costs a second expansion of the earlier layers, which are small beside it.
    const bool look_first =
        side.store->delays_duplicates() && side.sizes.back() >= 1024 && side.growth() >= 2;
    const auto expected = static_cast<double>(side.sizes.back()) * side.growth();
    if (look_first && !survives(side, length, sweep(side, Work::meet))) return;
    side.store->begin_layer(static_cast<std::uint64_t>(expected));
    if (look_first) {
      sweep(side, Work::store);
    } else if (!meet_and_store(side, length)) {
      return;
    }
    side.sizes.push_back(side.store->finish_layer());
    note_stored();
  }

  bool meet_and_store(Side& side, int length) {
    std::optional<Meeting> meeting;
    try {
      meeting = sweep(side, Work::both);
    } catch (const Stopped& stop) {
      if (stop.limit != Limit::memory) throw;
      if (survives(side, length, sweep(side, Work::meet))) throw;  // One more length is free.
      return false;
    }
    return survives(side, length, meeting);
  }

  /// Records what a whole sweep for a meeting showed, and returns whether the search goes on.
  bool survives(const Side& side, int length, const std::optional<Meeting>& meeting) {
    proof_.raise_lower_bound(meeting ? length : length + 1);
    if (meeting && !proof_.settled()) proof_.offer(trail_through(side, *meeting));
    return !proof_.settled();
  }

  /// Expands the side's newest layer. A sweep that only stores repeats one that was counted.
  std::optional<Meeting> sweep(const Side& side, Work work) {
    const Side* other = other_than(side);
    std::mutex mutex;
    std::optional<Meeting> meeting;
    side.store->scan(side.depth(), [&](unsigned worker, Keys keys) {
      Batch& batch = batches_[worker];
      if (work == Work::store) {
        context_.check();
        space_.expand(side.direction, keys, batch);
        side.store->add(worker, batch.keys());
        return true;
      }
      while (!keys.empty()) {
        const Keys allowed = keys.first(context_.claim(keys.size() / width_) * width_);
        keys = keys.subspan(allowed.size());
        space_.expand(side.direction, allowed, batch);
        context_.count_generated(batch.keys().size() / width_);
        const auto found = other != nullptr ? other->store->find(other->depth(), batch.keys())
                                            : space_.find_solved(batch.keys());
        if (found) {
          const std::scoped_lock lock(mutex);
          meeting = {key_at(allowed, batch.parent_at(*found * width_)),
                     key_at(batch.keys(), *found)};
          return false;
        }
        if (work == Work::both) side.store->add(worker, batch.keys());
      }
      return true;
    });
    return meeting;
  }

  [[nodiscard]] Key key_at(Keys keys, std::size_t index) const {
    const Keys key = keys.subspan(index * width_, width_);
    return {key.begin(), key.end()};
  }

  Trail trail_through(const Side& side, const Meeting& meeting) {
    std::vector<Key> path = path_to_end(side, meeting.parent);
    std::ranges::reverse(path);
    if (const Side* other = other_than(side)) {
      std::ranges::move(path_to_end(*other, meeting.child), std::back_inserter(path));
    } else {
      path.push_back(meeting.child);
    }
    if (side.direction == Direction::backward) std::ranges::reverse(path);
    Trail trail;
    for (const Key& key : path) trail.insert(trail.end(), key.begin(), key.end());
    return trail;
  }

  /// From a key of the newest layer back to the first. No parents are stored; they are found again.
  std::vector<Key> path_to_end(const Side& side, const Key& newest) {
    std::vector<Key> path = {newest};
    for (std::size_t layer = side.depth(); layer-- > 0;) {
      std::optional<Key> parent = look_up_parent(side, layer, path.back());
      if (!parent) parent = scan_for_parent(side, layer, path.back());
      if (!parent) throw std::logic_error("a stored state has no parent");
      path.push_back(*parent);
    }
    return path;
  }

  std::optional<Key> look_up_parent(const Side& side, std::size_t layer, const Key& child) {
    const Abilities abilities = space_.abilities();
    if (!abilities.has(Ability::reversible) && !abilities.has(Ability::undoable)) return {};
    Batch& batch = batches_.front();
    space_.expand(opposite(side.direction), child, batch);
    const auto found = side.store->find(layer, batch.keys());
    if (!found) return {};
    return key_at(batch.keys(), *found);
  }

  std::optional<Key> scan_for_parent(const Side& side, std::size_t layer, const Key& child) {
    std::mutex mutex;
    std::optional<Key> parent;
    side.store->scan(layer, [&](unsigned worker, Keys keys) {
      context_.check();
      Batch& batch = batches_[worker];
      space_.expand(side.direction, keys, batch);
      for (std::size_t word = 0; word < batch.keys().size(); word += width_) {
        if (!Width<>{width_}.equal(&batch.keys()[word], child.data())) continue;
        const std::scoped_lock lock(mutex);
        parent = key_at(keys, batch.parent_at(word));
        return false;
      }
      return true;
    });
    return parent;
  }

  Proof& proof_;
  const Space& space_;
  Context& context_;
  std::size_t width_;
  ChunkPool pool_;
  std::vector<Side> sides_;
  std::vector<WorkerBatch> batches_;
};

}  // namespace

void search_breadth_first(Proof& proof) { LayeredSearch(proof, false).run(); }

void search_bidirectional(Proof& proof) { LayeredSearch(proof, true).run(); }

}  // namespace parproof::detail
