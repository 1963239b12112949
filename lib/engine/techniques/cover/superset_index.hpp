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

template <class SetWidth>
bool overlap(SetWidth width, const Word* left, const Word* right) {
  Word common = 0;
  const std::size_t words = width.words();
#pragma GCC unroll 4
  for (std::size_t word = 0; word < words; ++word) common |= left[word] & right[word];
  return common != 0;
}

/// Bit sets, arranged to tell whether any of them includes a given one. It is a binary tree in
/// which a branch divides its sets by one element, and every node knows the union of its sets.
class SupersetIndex {
 public:
  SupersetIndex(std::size_t words, MemoryBudget& budget);

  void clear();
  [[nodiscard]] bool covers(const Word* set);
  /// For a set that the index does not cover.
  void insert(const Word* set);

 private:
  static constexpr std::uint16_t leaf = UINT16_MAX;
  static constexpr std::size_t bucket_size = 32;

  /// A leaf has `size` sets in bucket `first`. A branch has its sets without `element` under node
  /// `first`, and the others under the next node.
  struct Node {
    std::uint32_t first;
    std::uint16_t element;
    std::uint16_t size;
  };

  [[nodiscard]] std::size_t bucket_words() const { return bucket_size * words_; }
  [[nodiscard]] Word* bucket(std::size_t number) const {
    return &buckets_[number * bucket_words()];
  }
  [[nodiscard]] Word* union_of(std::size_t node) const { return &unions_[node * words_]; }

  void widen(std::size_t node, const Word* set);
  void append(std::size_t number, const Word* set);
  void add_leaf(std::size_t bucket_number);
  [[nodiscard]] std::size_t best_divider(const Word* sets) const;
  void split(std::size_t number);

  std::size_t words_;
  /// Where in `buckets_` the last superset was found. Questions in a row are much alike.
  std::size_t last_found_ = SIZE_MAX;
  Buffer<Node> nodes_;
  Buffer<Word> unions_;
  Buffer<Word> buckets_;
  std::vector<std::uint32_t> waiting_;  // A search's stack. No path divides twice by one element.
};

}  // namespace parproof::detail
