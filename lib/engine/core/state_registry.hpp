#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>

#include "core/key_table.hpp"
#include "parproof/detail/space.hpp"

namespace parproof::detail {

/// How many states to expand at once. Batches are not charged to the memory limit, so very wide
/// keys come in fewer than the usual number.
inline std::size_t keys_a_batch(std::size_t usual, std::size_t key_words) {
  constexpr std::size_t usual_words = 16;
  return std::clamp<std::size_t>(usual * usual_words / key_words, 1, usual);
}

/// States, each stored once, numbered in the order of arrival, with the state that each was reached
/// from. It serves every search that keeps parents. The layered searches keep none, to save memory.
template <class KeyWidth>
class BasicStateRegistry {
 public:
  static constexpr std::uint32_t no_parent = UINT32_MAX;
  static constexpr std::uint32_t absent = KeyTable<KeyWidth>::absent;

  BasicStateRegistry(const Space& space, Context& context)
      : space_(space),
        context_(context),
        width_{space.key_words()},
        table_(width_, context),
        parents_(context.memory()) {}

  [[nodiscard]] std::size_t size() const { return table_.size(); }
  [[nodiscard]] Keys keys(std::size_t begin, std::size_t end) const {
    return table_.keys(begin, end);
  }
  [[nodiscard]] Keys key(std::size_t number) const { return keys(number, number + 1); }
  [[nodiscard]] std::uint32_t parent_of(std::size_t number) const { return parents_[number]; }
  void set_parent(std::size_t number, std::uint32_t parent) { parents_[number] = parent; }

  /// Calls `inserted(index in keys, insertion)` for each key, which must set a new one's parent.
  void insert(Keys keys, const auto& inserted) {
    parents_.resize(size() + (keys.size() / width_.words()));
    table_.insert(keys, inserted);
    context_.note_stored(size());
  }

  /// Adds the keys that are new. `parent_at` gets the index of one among `keys`. `numbers`, unless
  /// it is empty, gets the number of each.
  void add(Keys keys, const std::function<std::uint32_t(std::size_t)>& parent_at,
           std::span<std::uint32_t> numbers = {}) {
    insert(keys, [&](std::size_t index, auto insertion) {
      if (insertion.is_new) set_parent(insertion.number, parent_at(index));
      if (!numbers.empty()) numbers[index] = insertion.number;
    });
  }

  /// Adds the ends of edges whose parents are numbered from `first` on.
  void add_children(std::size_t first, const EdgeBatch& edges) {
    add(edges.keys(),
        [&](std::size_t index) { return first + edges.parent_at(index * width_.words()); });
  }

  void add_roots(Keys keys) {
    add(keys, [](std::size_t /*index*/) { return no_parent; });
  }

  /// Lets `expand_next` leave out moves into dead ends.
  void skip_deadlocks() { edges_.wanted.deadlocks = false; }
  void want_labels() { edges_.wanted.labels = true; }
  void keep_index_small() { table_.keep_index_small(); }

  void clear(std::size_t expected) { table_.reset(expected); }

  /// Calls `found(index in keys, number)` for each key that is present. Any threads.
  void find(Keys keys, const std::function<void(std::size_t, std::uint32_t)>& found) const {
    table_.find(keys, found);
  }

  /// Sets `numbers` to that of each key, or `absent`. Any threads.
  void numbers_of(Keys keys, std::vector<std::uint32_t>& numbers) const {
    numbers.resize(keys.size() / width_.words());
    table_.numbers_of(keys, numbers);
  }

  [[nodiscard]] std::optional<std::uint32_t> number_of(Keys key) const {
    std::optional<std::uint32_t> found;
    find(key, [&](std::size_t /*index*/, std::uint32_t number) { found = number; });
    return found;
  }

  /// The states before this number have been expanded.
  [[nodiscard]] std::size_t expanded() const { return expanded_; }

  /// The step of every small breadth-first search: expands the next few states, but none from `end`
  /// on, and calls `take(number of the first, edges)`. Returns false when none was left.
  bool expand_next(Direction direction, std::size_t end,
                   const std::function<void(std::size_t, const EdgeBatch&)>& take) {
    const std::size_t batch_states = keys_a_batch(32, width_.words());
    if (expanded_ >= end) return false;
    const std::size_t count = context_.claim(std::min(batch_states, end - expanded_));
    space_.expand(direction, keys(expanded_, expanded_ + count), edges_);
    context_.count_generated(edges_.keys().size() / width_.words());
    take(expanded_, edges_);
    expanded_ += count;
    return true;
  }

  /// The same, adding all that it reaches.
  bool expand_next(Direction direction, std::size_t end = SIZE_MAX) {
    return expand_next(
        direction, std::min(end, size()),
        [&](std::size_t first, const EdgeBatch& edges) { add_children(first, edges); });
  }

  /// Goes on until there are about `most` states, or no more.
  void grow(Direction direction, std::size_t most) {
    while (size() < most && expand_next(direction)) {
    }
  }

  /// The keys from a root to this one.
  [[nodiscard]] KeyPath path_to(std::uint32_t number) const {
    KeyPath path;
    for (; number != no_parent; number = parents_[number])
      path.insert(path.end(), key(number).rbegin(), key(number).rend());
    std::ranges::reverse(path);
    return path;
  }

  /// Appends the keys that lead from this one to its root, without this one.
  void append_way_back(std::uint32_t number, KeyPath& path) const {
    for (number = parents_[number]; number != no_parent; number = parents_[number])
      path.insert(path.end(), key(number).begin(), key(number).end());
  }

 private:
  const Space& space_;
  Context& context_;
  KeyWidth width_;
  KeyTable<KeyWidth> table_;
  Buffer<std::uint32_t> parents_;
  std::size_t expanded_ = 0;
  EdgeBatch edges_;
};

extern template class BasicStateRegistry<Width<>>;

/// For keys of any width, where the last few percent of speed do not matter.
class StateRegistry : public BasicStateRegistry<Width<>> {
 public:
  using BasicStateRegistry::BasicStateRegistry;
};

}  // namespace parproof::detail
