#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <utility>

#include "parproof/detail/memory.hpp"

namespace parproof::detail {

/// The numbers of open states by least rank, and within a rank the newest first. Each rank has a
/// stack of small chunks, so a state costs under five bytes where ranks are few.
class OpenList {
 public:
  struct Rank {
    /// What the search minimises.
    std::int64_t priority;
    int second_cost;
    /// So that, of equals, the state which has come farthest goes first.
    int bound;
    auto operator<=>(const Rank&) const = default;
  };

  explicit OpenList(MemoryBudget& budget) : chunks_(budget), nodes_(budget) {}

  [[nodiscard]] bool empty() const { return size_ == 0; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] Rank best() const { return stacks_.begin()->first; }

  void push(Rank rank, std::uint32_t state) {
    Stack& stack = stacks_[rank];
    if (stack.used == chunk_states) {
      if (stacks_.size() * node_bytes > nodes_.bytes()) nodes_.add(64 * node_bytes);
      if (free_ == none) {
        if (chunks_.size() == none) throw Stopped(Limit::memory);
        free_ = static_cast<std::uint32_t>(chunks_.size());
        chunks_.push_back({{}, none});
      }
      const std::uint32_t chunk = std::exchange(free_, chunks_[free_].below);
      chunks_[chunk].below = stack.top;
      stack = {chunk, 0};
    }
    chunks_[stack.top].states[stack.used++] = state;
    ++size_;
  }

  std::uint32_t pop() {
    Stack& stack = stacks_.begin()->second;
    Chunk& chunk = chunks_[stack.top];
    const std::uint32_t state = chunk.states[--stack.used];
    --size_;
    if (stack.used != 0) return state;
    stack = {std::exchange(chunk.below, std::exchange(free_, stack.top)), chunk_states};
    if (stack.top == none) stacks_.erase(stacks_.begin());
    return state;
  }

 private:
  static constexpr std::uint32_t none = UINT32_MAX;
  static constexpr std::uint32_t chunk_states = 7;
  static constexpr std::size_t node_bytes = 64;  // Of the map.

  struct Chunk {
    std::array<std::uint32_t, chunk_states> states;
    std::uint32_t below;
  };

  struct Stack {
    std::uint32_t top = none;
    std::uint32_t used = chunk_states;  // Of the top chunk.
  };

  std::map<Rank, Stack> stacks_;
  Buffer<Chunk> chunks_;
  Reservation nodes_;
  std::uint32_t free_ = none;
  std::size_t size_ = 0;
};

}  // namespace parproof::detail
