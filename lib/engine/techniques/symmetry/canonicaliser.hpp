#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "techniques/symmetry/level_symmetries.hpp"

namespace parproof::detail {

/// Replaces each key by the least of its images under some maps.
///
/// It turns 256 keys on their side, so that one vector holds the same bit of them all. Moving a
/// cell is then a matter of which vector is read, a bit of a renamed cell is an OR over kinds, and
/// a comparison is a few operations a bit for all 256, whatever the puzzle's size or the processor.
class Canonicaliser {
 public:
  /// One bit of each of 256 keys.
  struct alignas(32) Slice {
    using Bits [[gnu::vector_size(32)]] = Word;
    Bits bits;
  };

  /// One thread's working memory: the slices of the key; for each test, those of each cell; for
  /// each kind, those of each cell; and those of the least image.
  using Scratch = std::vector<Slice>;

  Canonicaliser(const CellLayout& layout, std::size_t key_words, const std::vector<CellMap>& maps);

  void apply(std::span<Word> keys, Scratch& scratch) const;

 private:
  /// The test that gives a bit of the renamed cells, added if it is new; none if the bit stays.
  std::optional<std::size_t> test_for(const Cells& renaming, std::size_t bit);

  void apply_to_block(std::span<Word> keys, std::span<Slice> scratch) const;
  void find_kinds(const Slice* key, Slice* kinds) const;
  void run_tests(const Slice* kinds, Slice* results) const;

  CellLayout layout_;
  std::size_t key_words_;
  std::size_t cell_count_;
  std::size_t stride_;  // The cells, rounded up to a whole number of steps.
  /// Each asks whether a cell is of one of these kinds. Renamings have most of them in common.
  std::vector<Cells> tests_;
  /// For each map, and each bit of each cell of its image, the slice that it is read from.
  std::vector<std::uint32_t> sources_;
};

}  // namespace parproof::detail
