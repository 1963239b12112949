#pragma once

#include <array>
#include <cstdint>
#include <mutex>
#include <optional>

#include "parproof/detail/keys.hpp"
#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// The best score from a state with some number of moves left. Threads share it. It has a fixed
/// size and forgets the shallower entry when two want one slot, which costs time and never a point.
///
/// A slot is the moves left (0 if it is empty), the score, and the whole key.
class ScoreTable {
 public:
  /// Takes no more than half of the memory that is left.
  ScoreTable(std::size_t key_words, double wanted_slots, MemoryBudget& budget)
      : width_{key_words}, slots_(budget) {
    const std::size_t room =
        std::min(budget.available() / 2, most_bytes) / sizeof(Word) / slot_words();
    slot_count_ = 1 + static_cast<std::size_t>(std::min(wanted_slots, static_cast<double>(room)));
    slots_.resize(slot_count_ * slot_words());
  }

  std::optional<std::int64_t> find(const Word* key, int moves) {
    const std::size_t place = place_of(key, moves);
    const std::scoped_lock lock(locks_[place % locks_.size()]);
    const Word* slot = &slots_[place * slot_words()];
    if (slot[0] != static_cast<Word>(moves) || !width_.equal(slot + 2, key)) return std::nullopt;
    return static_cast<std::int64_t>(slot[1]);
  }

  void keep(const Word* key, int moves, std::int64_t score) {
    const std::size_t place = place_of(key, moves);
    const std::scoped_lock lock(locks_[place % locks_.size()]);
    Word* slot = &slots_[place * slot_words()];
    if (slot[0] > static_cast<Word>(moves)) return;
    if (slot[0] == 0) ++size_;
    slot[0] = moves;
    slot[1] = score;
    width_.copy(key, slot + 2);
  }

  [[nodiscard]] std::size_t size() const { return size_; }

 private:
  static constexpr std::size_t most_bytes = std::size_t{1} << 30;

  [[nodiscard]] std::size_t slot_words() const { return width_.words() + 2; }

  [[nodiscard]] std::size_t place_of(const Word* key, int moves) const {
    return scale(width_.hash(key) + (moves * 0x9E3779B97F4A7C15), slot_count_);
  }

  Width<> width_;
  std::size_t slot_count_ = 0;
  Buffer<Word> slots_;
  std::array<std::mutex, 1024> locks_;
  std::atomic<std::size_t> size_ = 0;
};

}  // namespace parproof::detail
