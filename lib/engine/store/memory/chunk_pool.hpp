#pragma once

#include <cstddef>
#include <mutex>
#include <vector>

#include "parproof/detail/memory.hpp"
#include "parproof/puzzle.hpp"

namespace parproof::detail {

/// Equal pieces of memory, each for a few hundred keys. What one phase of a search gives back the
/// next one takes, with no copy and no new page fault. Safe for threads.
class ChunkPool {
 public:
  ChunkPool(std::size_t key_words, MemoryBudget& budget);

  /// A chunk holds 2 to this power keys.
  [[nodiscard]] int key_bits() const { return key_bits_; }
  [[nodiscard]] std::size_t chunk_words() const { return chunk_words_; }

  /// Throws `Stopped`.
  Word* take();
  void give_back(const std::vector<Word*>& chunks);

  /// Part of a chunk, never to be given back, so that a thin layer does not cost a whole one.
  Word* keep(std::size_t words);

  /// Bytes that could still be had, from the pool or its budget.
  [[nodiscard]] std::size_t available();

 private:
  Word* take_locked();

  MemoryBudget& budget_;
  int key_bits_;
  std::size_t chunk_words_;

  std::mutex mutex_;
  std::vector<Block> slabs_;
  std::size_t slab_bytes_ = 0;
  std::vector<Word*> free_;
  std::span<Word> part_;
};

}  // namespace parproof::detail
