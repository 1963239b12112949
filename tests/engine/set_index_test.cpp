#include "parproof/random.hpp"
#include "support/support.hpp"
#include "techniques/cover/overlap_index.hpp"
#include "techniques/cover/superset_index.hpp"

namespace parproof::tests {

namespace {

using ElementSet = std::vector<Word>;

/// Sixteen elements of the first word and four of each other vary. One is nearly always there.
ElementSet random_set(std::size_t words, Random& random) {
  ElementSet set(words);
  for (Word& word : set) word = random.next() & 0x8000'0001'0000'0101;
  set[0] |= (random.next() & 0xFFF000) | (random.below(200) != 0 ? 2 : 0);
  return set;
}

TEST(SetIndexes, FindASupersetExactlyWhenThereIsOne) {
  detail::MemoryBudget budget(1 << 26);
  for (const std::size_t words : {2, 3, 4}) {
    Random random(words);
    detail::SupersetIndex index(words, budget);
    for (const std::size_t count : {2200, 100}) {
      index.clear();
      std::vector<ElementSet> held;
      while (held.size() < count) {
        ElementSet set = random_set(words, random);
        // Small sets go in first, or few would get in at all.
        std::size_t size = 0;
        for (const Word word : set) size += std::popcount(word);
        if (size > (2 * words) + 6 + (held.size() / 1000)) continue;
        const bool is_covered = std::ranges::any_of(held, [&](const ElementSet& other) {
          return detail::is_subset(detail::Width<>{words}, set.data(), other.data());
        });
        ASSERT_EQ(index.covers(set.data()), is_covered);
        if (is_covered) continue;
        index.insert(set.data());
        held.push_back(std::move(set));
      }
    }
  }
}

TEST(SetIndexes, TellWhichSetsOverlapAnother) {
  constexpr std::size_t block_size = detail::OverlapIndex::block_size;
  detail::MemoryBudget budget(1 << 20);
  detail::OverlapIndex index(2, budget);
  Random random(1);
  for (const std::size_t count : {block_size + 70, std::size_t{9}}) {
    std::vector<ElementSet> held;
    while (held.size() < count) {
      held.push_back(random_set(2, random));
      index.put(held.size() - 1, held.back().data());
    }
    const ElementSet asked = {0x1000, Word{1} << 63};
    for (std::size_t number = 0; number < count + 5; ++number) {
      const Word bits =
          index.overlapping(number / block_size, asked.data())[number % block_size / 64];
      EXPECT_EQ(
          ((bits >> (number % 64)) & 1) != 0,
          number < count && ((held[number][0] & asked[0]) | (held[number][1] & asked[1])) != 0);
    }
  }
}

}  // namespace

}  // namespace parproof::tests
