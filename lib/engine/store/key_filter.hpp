#pragma once

#include <algorithm>
#include <array>
#include <atomic>
#include <cstdint>
#include <optional>

#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// A Bloom filter that sets four bits of one word for a hash, so a look-up reads one cache line.
/// At two bytes a key it wrongly passes about one hash in 200, and it never wrongly refuses.
///
/// The top bits of a hash pick the word, so threads may fill different partitions at once.
class KeyFilter {
 public:
  explicit KeyFilter(MemoryBudget& budget) : budget_(budget), words_(budget) {}

  /// Short of memory, it is smaller and passes more.
  void reset(std::size_t keys, std::size_t partitions) {
    words_.release();
    const std::size_t words = std::min(keys / 4, budget_.available() / 2 / sizeof(Word));
    words_.assign_zeros(((words / partitions) + 1) * partitions);
  }

  void release() { words_.release(); }
  [[nodiscard]] bool ready() const { return words_.size() != 0; }

  void add(std::uint64_t hash) { word_of(hash) |= bits_of(hash); }
  /// Slower than `add`, but any threads may add any hashes.
  void add_shared(std::uint64_t hash) {
    std::atomic_ref(word_of(hash)).fetch_or(bits_of(hash), std::memory_order_relaxed);
  }

  void prefetch(std::uint64_t hash) const { __builtin_prefetch(&word_of(hash)); }
  [[nodiscard]] bool passes(std::uint64_t hash) const {
    return (bits_of(hash) & ~word_of(hash)) == 0;
  }

  /// The index of the first key that passes, and for which `confirm(key, hash)` is true.
  template <class KeyWidth, class Confirm>
  [[nodiscard]] std::optional<std::size_t> find_passing(KeyWidth width, Keys keys,
                                                        const Confirm& confirm) const {
    constexpr std::size_t ahead = 64;
    std::array<std::uint64_t, ahead> hashes;
    const std::size_t count = keys.size() / width.words();
    const auto fetch = [&](std::size_t index) {
      prefetch(hashes[index % ahead] = width.hash(&keys[index * width.words()]));
    };
    for (std::size_t index = 0; index < std::min(count, ahead); ++index) fetch(index);
    for (std::size_t index = 0; index < count; ++index) {
      const std::uint64_t hash = hashes[index % ahead];
      if (index + ahead < count) fetch(index + ahead);
      if (!passes(hash)) [[likely]] {
        continue;
      }
      if (confirm(&keys[index * width.words()], hash)) return index;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] Word& word_of(std::uint64_t hash) const {
    return words_[scale(hash, words_.size())];
  }

  static Word bits_of(std::uint64_t hash) {
    const auto bit = [&](int shift) { return Word{1} << ((hash >> shift) & 63); };
    return bit(12) | bit(18) | bit(24) | bit(30);
  }

  MemoryBudget& budget_;
  Buffer<Word> words_;
};

}  // namespace parproof::detail
