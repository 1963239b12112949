#include "store/memory/chunk_pool.hpp"

#include <algorithm>
#include <bit>

namespace parproof::detail {

ChunkPool::ChunkPool(std::size_t key_words, MemoryBudget& budget)
    : budget_(budget),
      key_bits_(std::max(3, 9 - static_cast<int>(std::bit_width(key_words - 1)))),
      chunk_words_(key_words << key_bits_) {}

Word* ChunkPool::take() {
  const std::scoped_lock lock(mutex_);
  return take_locked();
}

Word* ChunkPool::take_locked() {
  if (free_.empty()) {
    // One cache line between chunks keeps those that fill in step from sharing cache sets.
    const std::size_t stride = chunk_words_ + 8;
    constexpr std::size_t small_slab = std::size_t{64} << 10;
    constexpr std::size_t large_slab = std::size_t{2} << 20;
    const bool large = slab_bytes_ >= large_slab / 2 && budget_.available() >= large_slab;
    Block slab(budget_);
    slab.grow(std::max(large ? large_slab : small_slab, stride * sizeof(Word)));
    for (std::size_t chunk = slab.bytes() / sizeof(Word) / stride; chunk-- > 0;) {
      free_.push_back(static_cast<Word*>(slab.data()) + (chunk * stride));
    }
    slab_bytes_ += slab.bytes();
    slabs_.push_back(std::move(slab));
  }
  Word* chunk = free_.back();
  free_.pop_back();
  return chunk;
}

void ChunkPool::give_back(const std::vector<Word*>& chunks) {
  const std::scoped_lock lock(mutex_);
  free_.insert(free_.end(), chunks.begin(), chunks.end());
}

Word* ChunkPool::keep(std::size_t words) {
  const std::scoped_lock lock(mutex_);
  if (part_.size() < words) part_ = {take_locked(), chunk_words_};
  Word* kept = part_.data();
  part_ = part_.subspan(words);
  return kept;
}

std::size_t ChunkPool::available() {
  const std::scoped_lock lock(mutex_);
  return budget_.available() + (free_.size() * chunk_words_ * sizeof(Word));
}

}  // namespace parproof::detail
