#pragma once

#include <cstdint>
#include <vector>

#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

template <class SetWidth>
bool is_subset(SetWidth width, const Word* inner, const Word* outer) {
  Word outside = 0;
  const std::size_t words = width.words();
#pragma GCC unroll 4
  for (std::size_t word = 0; word < words; ++word) outside |= inner[word] & ~outer[word];
  return outside == 0;
}

/// Bit sets, arranged to tell whether any of them includes a given one. It is a binary tree in
/// which a branch divides its sets by one element, and every node knows the union of its sets.
/// A leaf also holds its sets on their side, with a column for each element that tells which of
/// them have it. So a few ANDs ask all of them at once.
class SupersetIndex {
 public:
  SupersetIndex(std::size_t words, MemoryBudget& budget);

  void clear();
  [[nodiscard]] bool covers(const Word* set);
  /// For a set that the index does not cover.
  void insert(const Word* set);

 private:
  static constexpr std::uint16_t leaf = UINT16_MAX;
  static constexpr std::size_t bucket_size = 1024;
  static constexpr std::size_t column_words = bucket_size / 64;

  /// A leaf has `size` sets in bucket `first`. A branch has its sets without `element` under node
  /// `first`, and the others under the next node.
  struct Node {
    std::uint32_t first;
    std::uint16_t element;
    std::uint16_t size;
  };

  [[nodiscard]] std::size_t bucket_words() const { return bucket_size * words_; }
  [[nodiscard]] Word* sets_in(std::size_t bucket) const { return &sets_[bucket * bucket_words()]; }
  [[nodiscard]] Word* column(std::size_t bucket, std::size_t element) const {
    return &columns_[(bucket * bucket_words()) + (element * column_words)];
  }
  [[nodiscard]] Word* union_of(std::size_t node) const { return &outlines_[2 * node * words_]; }
  /// For a leaf, the elements that all its sets have.
  [[nodiscard]] Word* intersection_of(std::size_t node) const { return union_of(node) + words_; }

  [[nodiscard]] const Word* superset_in(auto width, std::size_t number, const Word* set) const;
  void widen(std::size_t node, const Word* set);
  void append(std::size_t number, const Word* set);
  void add_leaf(std::size_t bucket);
  [[nodiscard]] std::size_t best_divider(std::size_t number) const;
  void make_room(std::size_t buckets);
  void split(std::size_t number);

  std::size_t words_;
  /// The last superset that was found. Questions in a row are much alike.
  const Word* last_found_ = nullptr;
  Buffer<Node> nodes_;
  Buffer<Word> outlines_;
  Buffer<Word> sets_;
  Buffer<Word> columns_;
  std::vector<std::uint32_t> waiting_;  // A search's stack. No path divides twice by one element.
};

}  // namespace parproof::detail
