#include "techniques/cover/superset_index.hpp"

#include <algorithm>
#include <array>
#include <bit>

#include "parproof/detail/instructions.hpp"

namespace parproof::detail {
namespace {

bool has_element(const Word* set, std::size_t element) {
  return ((set[element / 64] >> (element % 64)) & 1) != 0;
}

}  // namespace

SupersetIndex::SupersetIndex(std::size_t words, MemoryBudget& budget)
    : words_(words), nodes_(budget), unions_(budget), buckets_(budget), waiting_((64 * words) + 2) {
  clear();
}

void SupersetIndex::clear() {
  nodes_.resize(0);
  last_found_ = SIZE_MAX;
  buckets_.resize(bucket_words());
  add_leaf(0);
}

bool SupersetIndex::covers(const Word* set) {
  const auto search = [&](auto width) {
    if (last_found_ != SIZE_MAX && is_subset(width, set, &buckets_[last_found_])) return true;
    waiting_[0] = 0;
    for (std::size_t count = 1; count != 0;) {
      const std::uint32_t number = waiting_[--count];
      if (!is_subset(width, set, &unions_[number * width.words()])) continue;
      const Node node = nodes_[number];
      if (node.element == leaf) {
        const Word* held = bucket(node.first);
        for (std::size_t left = node.size; left != 0; --left, held += width.words()) {
          if (!is_subset(width, set, held)) continue;
          last_found_ = held - buckets_.data();
          return true;
        }
        continue;
      }
      waiting_[count] = node.first;
      count += has_element(set, node.element) ? 0 : 1;
      waiting_[count++] = node.first + 1;
    }
    return false;
  };
  return run_fastest([&] { return with_width(words_, search); });
}

void SupersetIndex::insert(const Word* set) {
  std::uint32_t number = 0;
  while (nodes_[number].element != leaf) {
    widen(number, set);
    number = nodes_[number].first + (has_element(set, nodes_[number].element) ? 1 : 0);
  }
  append(number, set);
  if (nodes_[number].size == bucket_size) split(number);
}

void SupersetIndex::widen(std::size_t node, const Word* set) {
  for (Word& word : std::span(union_of(node), words_)) word |= *set++;
}

void SupersetIndex::append(std::size_t number, const Word* set) {
  Node& node = nodes_[number];
  Width<>{words_}.copy(set, bucket(node.first) + (node.size++ * words_));
  widen(number, set);
}

void SupersetIndex::add_leaf(std::size_t bucket_number) {
  nodes_.push_back({static_cast<std::uint32_t>(bucket_number), leaf, 0});
  unions_.resize(nodes_.size() * words_);
  std::fill_n(union_of(nodes_.size() - 1), words_, 0);
}

/// An element that is in about half of a full bucket's sets. They all differ, so there is one that
/// is in some but not all.
std::size_t SupersetIndex::best_divider(const Word* sets) const {
  static_assert(bucket_size == 32);
  std::size_t best = 0;
  int best_grade = 0;
  for (std::size_t word = 0; word < words_; ++word) {
    // Counts for 64 elements at once, modulo 32: plane n has bit n of each count.
    std::array<Word, 5> planes{};
    for (std::size_t index = 0; index < bucket_size; ++index) {
      Word carry = sets[(index * words_) + word];
#pragma GCC unroll 5
      for (Word& plane : planes) carry &= ~(plane ^= carry);
    }
    // Any count but 0; then 8 to 23, 12 to 19, and 14 to 17.
    Word elements = planes[0] | planes[1] | planes[2] | planes[3] | planes[4];
    for (int grade = 1; grade <= 4 && elements != 0;
         elements &= planes[4] ^ planes[4 - grade], ++grade) {
      if (grade <= best_grade) continue;
      best_grade = grade;
      best = (64 * word) + std::countr_zero(elements);
    }
  }
  return best;
}

void SupersetIndex::split(std::size_t number) {
  const std::size_t kept = nodes_[number].first;
  const std::size_t element = best_divider(bucket(kept));
  const auto children = static_cast<std::uint32_t>(nodes_.size());
  add_leaf(kept);
  add_leaf(buckets_.size() / bucket_words());
  buckets_.resize(buckets_.size() + bucket_words());
  nodes_[number] = {children, static_cast<std::uint16_t>(element), 0};
  for (std::size_t index = 0; index < bucket_size; ++index) {
    const Word* set = bucket(kept) + (index * words_);
    append(children + (has_element(set, element) ? 1 : 0), set);
  }
}

}  // namespace parproof::detail
