#pragma once

#include <algorithm>
#include <array>
#include <bit>

#include "parproof/detail/instructions.hpp"
#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// Calls `visit(element)` for the elements in one word of a set.
void for_each_element(std::size_t word, Word bits, const auto& visit) {
  for (; bits != 0; bits &= bits - 1) visit((64 * word) + std::countr_zero(bits));
}

/// Numbered bit sets, held on their side so that it is quick to tell which overlap a given one.
class OverlapIndex {
 public:
  /// Sets are asked about in blocks of this many.
  static constexpr std::size_t block_size = 512;
  using Block = std::array<Word, block_size / 64>;

  OverlapIndex(std::size_t words, MemoryBudget& budget) : words_(words), columns_(budget) {}

  /// Numbers come in order, and 0 starts afresh.
  void put(std::size_t number, const Word* set) {
    const std::size_t first = number / block_size * 64 * words_;
    if (number % block_size == 0) {
      columns_.resize(first + (64 * words_));
      std::ranges::fill(columns_.span().subspan(first), Block{});
    }
    for (std::size_t word = 0; word < words_; ++word) {
      for_each_element(word, set[word], [&](std::size_t element) {
        columns_[first + element][number % block_size / 64] |= Word{1} << (number % 64);
      });
    }
  }

  /// One bit for each set of a block.
  [[nodiscard]] Block overlapping(std::size_t block, const Word* set) const {
    using Half [[gnu::vector_size(sizeof(Block) / 2), gnu::aligned(sizeof(Word)), gnu::may_alias]] =
        Word;
    const Block* columns = &columns_[block * 64 * words_];
    return run_fastest([&] {
      Half low{};
      Half high{};
      for (std::size_t word = 0; word < words_; ++word) {
        for_each_element(word, set[word], [&](std::size_t element) {
          low |= reinterpret_cast<const Half*>(columns + element)[0];
          high |= reinterpret_cast<const Half*>(columns + element)[1];
        });
      }
      return Block{low[0], low[1], low[2], low[3], high[0], high[1], high[2], high[3]};
    });
  }

 private:
  std::size_t words_;
  Buffer<Block> columns_;  // By block, and then by element.
};

}  // namespace parproof::detail
