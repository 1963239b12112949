#pragma once

#include <cstdint>
#include <functional>

#include "parproof/detail/space.hpp"
#include "store/key_table.hpp"

namespace parproof::detail {

/// Keys that remember which key each was first reached from, numbered in the order of arrival.
class KeyForest {
 public:
  static constexpr std::uint32_t no_parent = UINT32_MAX;

  KeyForest(const Space& space, Context& context);

  [[nodiscard]] std::size_t size() const { return table_.size(); }
  [[nodiscard]] Keys keys(std::size_t begin, std::size_t end) const {
    return table_.keys(begin, end);
  }
  [[nodiscard]] std::uint32_t parent_of(std::size_t number) const { return parents_[number]; }

  /// Adds the keys that are new. `parent_of` gets the index of one among `keys`.
  /// `numbers`, unless it is empty, gets the number of each.
  void add(Keys keys, const std::function<std::uint32_t(std::size_t)>& parent_of,
           std::span<std::uint32_t> numbers = {});
  void add_roots(Keys keys);
  void clear(std::size_t expected) { table_.reset(expected); }

  /// Calls `found(index in keys, number)` for each key that is present. Any threads.
  void find(Keys keys, const std::function<void(std::size_t, std::uint32_t)>& found) const;

  /// Expands a few keys from number `first` on, but not from `end` on, and returns how many.
  std::size_t expand(Direction direction, std::size_t first, std::size_t end, Batch& batch) const;

  /// Adds neighbours breadth first, until there are about `most` keys or no more.
  void grow(Direction direction, std::size_t most);

  /// The keys from a root to this one.
  [[nodiscard]] Trail trail_to(std::uint32_t number) const;

  /// Appends the keys that lead from this one to its root, without this one.
  void append_way_back(std::uint32_t number, Trail& trail) const;

 private:
  const Space& space_;
  Context& context_;
  KeyTable<Width<>> table_;
  Buffer<std::uint32_t> parents_;
  std::size_t grown_ = 0;  // The keys that `grow` has expanded.
};

}  // namespace parproof::detail
