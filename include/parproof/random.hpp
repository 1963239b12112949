#pragma once

#include <cstdint>
#include <iterator>
#include <utility>

namespace parproof {

/// Seeded random numbers (SplitMix64). Unlike the standard distributions, the draws are the same
/// on every platform.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  std::uint64_t next() {
    std::uint64_t value = state_ += 0x9E3779B97F4A7C15;
    value = (value ^ (value >> 30)) * 0xBF58476D1CE4E5B9;
    value = (value ^ (value >> 27)) * 0x94D049BB133111EB;
    return value ^ (value >> 31);
  }

  /// An index into `count` things.
  std::size_t below(std::size_t count) { return next() % count; }

  /// From `low` to `high`, both included.
  int between(int low, int high) {
    return low + static_cast<int>(below(static_cast<std::size_t>(high - low) + 1));
  }

  template <class Range>
  const auto& pick(const Range& range) {
    return range[below(std::size(range))];
  }

  template <class Range>
  void shuffle(Range& range) {
    for (std::size_t left = std::size(range); left > 1; --left) {
      std::swap(range[left - 1], range[below(left)]);
    }
  }

 private:
  std::uint64_t state_;
};

}  // namespace parproof
