#include "techniques/cover/superset_index.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>

#include "parproof/detail/instructions.hpp"
#include "techniques/cover/overlap_index.hpp"

namespace parproof::detail {
namespace {

bool has_element(const Word* set, std::size_t element) {
  return ((set[element / 64] >> (element % 64)) & 1) != 0;
}

/// A quarter of a column.
using Quarter [[gnu::vector_size(32)]] = Word;
constexpr std::size_t quarter_words = sizeof(Quarter) / sizeof(Word);

/// It copies, since a column need not be aligned as a vector is.
void intersect(Quarter& left, const Word* holders) {
  Quarter loaded;
  std::memcpy(&loaded, holders, sizeof(loaded));
  left &= loaded;
}

}  // namespace

SupersetIndex::SupersetIndex(std::size_t words, MemoryBudget& budget)
    : words_(words),
      nodes_(budget),
      outlines_(budget),
      sets_(budget),
      columns_(budget),
      waiting_((64 * words) + 2) {
  clear();
}

void SupersetIndex::clear() {
  nodes_.resize(0);
  make_room(1);
  add_leaf(0);
}

inline const Word* SupersetIndex::superset_in(auto width, std::size_t number,
                                              const Word* set) const {
  static_assert(column_words == 4 * quarter_words);
  const std::size_t bucket = nodes_[number].first;
  if (nodes_[number].size == 0) return nullptr;
  const Word* columns = column(bucket, 0);
  const Word* shared = intersection_of(number);
  Quarter first = ~Quarter{};
  Quarter second = first;
  Quarter third = first;
  Quarter fourth = first;
  for (std::size_t word = 0; word < width.words(); ++word) {
    for_each_element(word, set[word] & ~shared[word], [&](std::size_t element) {
      const Word* holders = columns + (element * column_words);
      intersect(first, holders);
      intersect(second, holders + quarter_words);
      intersect(third, holders + (2 * quarter_words));
      intersect(fourth, holders + (3 * quarter_words));
    });
    const Quarter any = first | second | third | fourth;
    if ((any[0] | any[1] | any[2] | any[3]) == 0) return nullptr;
  }
  const std::array<Word, column_words> left = {
      first[0], first[1], first[2], first[3], second[0], second[1], second[2], second[3],
      third[0], third[1], third[2], third[3], fourth[0], fourth[1], fourth[2], fourth[3]};
  const std::size_t word = std::ranges::find_if(left, std::identity{}) - left.begin();
  return sets_in(bucket) + (((64 * word) + std::countr_zero(left[word])) * width.words());
}

bool SupersetIndex::covers(const Word* set) {
  const auto search = [&](auto width) {
    if (last_found_ != nullptr && is_subset(width, set, last_found_)) return true;
    waiting_[0] = 0;
    for (std::size_t count = 1; count != 0;) {
      const std::uint32_t number = waiting_[--count];
      if (!is_subset(width, set, union_of(number))) continue;
      const Node node = nodes_[number];
      if (node.element != leaf) {
        waiting_[count] = node.first;
        count += has_element(set, node.element) ? 0 : 1;
        waiting_[count++] = node.first + 1;
      } else if (const Word* found = superset_in(width, number, set)) {
        last_found_ = found;
        return true;
      }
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

/// Only the elements that are in some of the sets, but not all, need their columns. So a set costs
/// no more than its differences from the others.
void SupersetIndex::append(std::size_t number, const Word* set) {
  const std::size_t bucket = nodes_[number].first;
  const std::size_t place = nodes_[number].size++;
  Width<>{words_}.copy(set, sets_in(bucket) + (place * words_));
  Word* held = union_of(number);
  Word* shared = intersection_of(number);
  if (place == 0) {
    std::copy_n(set, words_, held);
    std::copy_n(set, words_, shared);
    return;
  }
  const Word bit = Word{1} << (place % 64);
  for (std::size_t word = 0; word < words_; ++word) {
    for_each_element(word, set[word] & ~held[word], [&](std::size_t element) {
      std::fill_n(column(bucket, element), column_words, 0);
    });
    for_each_element(word, shared[word] & ~set[word], [&](std::size_t element) {
      Word* const end = std::fill_n(column(bucket, element), place / 64, ~Word{0});
      std::fill(end, column(bucket, element) + column_words, 0);
      *end = bit - 1;
    });
    held[word] |= set[word];
    shared[word] &= set[word];
    for_each_element(word, set[word] & ~shared[word],
                     [&](std::size_t element) { column(bucket, element)[place / 64] |= bit; });
  }
}

void SupersetIndex::add_leaf(std::size_t bucket) {
  nodes_.push_back({static_cast<std::uint32_t>(bucket), leaf, 0});
  outlines_.resize(2 * nodes_.size() * words_);
  std::fill_n(union_of(nodes_.size() - 1), words_, 0);
}

/// The element that is nearest to being in half of a full leaf's sets. They all differ, so there is
/// one that is in some but not all.
std::size_t SupersetIndex::best_divider(std::size_t number) const {
  std::pair<int, std::size_t> best = {bucket_size, 0};
  for (std::size_t word = 0; word < words_; ++word) {
    const Word varying = union_of(number)[word] & ~intersection_of(number)[word];
    for_each_element(word, varying, [&](std::size_t element) {
      int excess = -static_cast<int>(bucket_size / 2);
      for (const Word holders : std::span(column(nodes_[number].first, element), column_words))
        excess += std::popcount(holders);
      best = std::min(best, {std::abs(excess), element});
    });
  }
  return best.second;
}

void SupersetIndex::split(std::size_t number) {
  const std::size_t kept = nodes_[number].first;
  const std::size_t element = best_divider(number);
  const auto children = static_cast<std::uint32_t>(nodes_.size());
  const std::size_t added = (children + 1) / 2;  // A tree has one more leaf than it has branches.
  make_room(added + 1);
  add_leaf(kept);
  add_leaf(added);
  nodes_[number] = {children, static_cast<std::uint16_t>(element), 0};
  for (std::size_t index = 0; index < bucket_size; ++index) {
    const Word* set = sets_in(kept) + (index * words_);
    append(children + (has_element(set, element) ? 1 : 0), set);
  }
}

void SupersetIndex::make_room(std::size_t buckets) {
  last_found_ = nullptr;
  sets_.resize(buckets * bucket_words());
  columns_.resize(buckets * bucket_words());
}

}  // namespace parproof::detail
