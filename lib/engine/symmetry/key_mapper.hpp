#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "symmetry/level_symmetries.hpp"

namespace parproof::detail {

/// Replaces each key by the least of its images under some maps.
///
/// It turns 256 keys on their side, so that one vector holds the same bit of them all. Moving a
/// cell is then a matter of which vector is read, a renaming is a few ORs, and a comparison is a
/// few operations a bit for all 256, whatever the puzzle's size or the processor.
class KeyMapper {
 public:
  /// One bit of each of 256 keys.
  struct alignas(32) Slice {
    using Bits [[gnu::vector_size(32)]] = Word;
    Bits bits;
  };

  /// One thread's working memory.
  using Scratch = std::vector<Slice>;

  KeyMapper(const CellLayout& layout, std::size_t key_words, const std::vector<CellMap>& maps);

  void apply(std::span<Word> keys, Scratch& scratch) const;

 private:
  struct Map {
    /// For each bit of each cell of the image, the slice that it is read from.
    std::vector<std::uint32_t> sources;
    /// For each bit of a cell, the kinds whose new name has it. Empty when no name changes.
    std::vector<Cells> kinds_with_bit;
  };

  void apply_to_block(std::span<Word> keys, Slice* scratch) const;
  void find_kinds(const Slice* key, Slice* kinds) const;
  void rename(const Map& map, const Slice* kinds, Slice* renamed) const;

  CellLayout layout_;
  std::size_t key_words_;
  std::size_t cell_count_;
  std::vector<Map> maps_;
  bool renames_ = false;
};

}  // namespace parproof::detail
