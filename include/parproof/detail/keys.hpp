#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "parproof/puzzle.hpp"

namespace parproof::detail {

class Context;

/// One state, as the engine holds it.
using Key = std::vector<Word>;

/// Keys of one width, laid end to end.
using Keys = std::span<const Word>;

/// A path, as the keys of all its states.
using Trail = std::vector<Word>;

/// The width of keys in words. It is a constant where `Words` is not 0, so that loops unroll.
template <std::size_t Words = 0>
struct Width {
  std::size_t given = Words;

  [[nodiscard]] constexpr std::size_t words() const { return Words != 0 ? Words : given; }

  /// The same in every run. The high bits are the best mixed.
  [[nodiscard]] std::uint64_t hash(const Word* key) const {
    std::uint64_t mixed = 0x2545F4914F6CDD1D;
    for (std::size_t word = 0; word < words(); ++word) {
      mixed = (mixed ^ key[word]) * 0x9E3779B97F4A7C15;
      mixed ^= mixed >> 32;
    }
    return mixed * 0xBF58476D1CE4E5B9;
  }

  [[nodiscard]] bool equal(const Word* left, const Word* right) const {
    Word difference = 0;
    for (std::size_t word = 0; word < words(); ++word) difference |= left[word] ^ right[word];
    return difference == 0;
  }

  void copy(const Word* from, Word* to) const {
    for (std::size_t word = 0; word < words(); ++word) to[word] = from[word];
  }
};

/// Calls `work` with the fastest `Width` for keys of this many words.
template <class Work>
auto with_width(std::size_t words, const Work& work) {
  if (words == 1) return work(Width<1>{});
  if (words == 2) return work(Width<2>{});
  if (words == 4) return work(Width<4>{});
  return work(Width<>{words});
}

/// Maps a hash onto 0 to `count` - 1 by its high bits, keeping the order.
inline std::size_t scale(std::uint64_t hash, std::size_t count) {
  return static_cast<std::size_t>((static_cast<__uint128_t>(hash) * count) >> 64);
}

/// The neighbours of some states, grouped by parent. Reused, so that it soon stops allocating.
class Batch {
 public:
  /// Refills a batch. It lives in registers while a puzzle's moves are made.
  class Writer {
   public:
    /// With a context, a batch that grows very large is held to its limits, and may throw
    /// `Stopped`.
    Writer(Batch& batch, std::size_t width, Context* context = nullptr)
        : batch_(batch), width_(width), context_(context) {
      batch.ends_.clear();
      cursor_ = batch.words_.data();
      end_ = cursor_ + batch.words_.size();
    }

    /// Room for the next key.
    Word* append() {
      if (static_cast<std::size_t>(end_ - cursor_) < width_) [[unlikely]] {
        cursor_ = batch_.grow(cursor_, width_, context_);
        end_ = batch_.words_.data() + batch_.words_.size();
      }
      cursor_ += width_;
      return cursor_ - width_;
    }

    void end_parent() {
      batch_.ends_.push_back(cursor_ - batch_.words_.data());
      if (batch_.ends_.back() > large_words) [[unlikely]]
        check(context_);
    }

   private:
    Batch& batch_;
    std::size_t width_;
    Context* context_;
    Word* cursor_;
    Word* end_;
  };

  /// Makes `Space::expand` list failure states too.
  bool keeps_failures = false;

  [[nodiscard]] Keys keys() const { return {words_.data(), ends_.empty() ? 0 : ends_.back()}; }

  [[nodiscard]] std::span<Word> writable_keys() { return {words_.data(), keys().size()}; }

  [[nodiscard]] Keys children_of(std::size_t parent) const {
    const std::size_t begin = parent == 0 ? 0 : ends_[parent - 1];
    return {words_.data() + begin, ends_[parent] - begin};
  }

  /// The parent of the key that starts at this word of `keys()`.
  [[nodiscard]] std::size_t parent_at(std::size_t word) const {
    return std::ranges::upper_bound(ends_, word) - ends_.begin();
  }

 private:
  /// Only states with thousands of moves each make a batch so large.
  static constexpr std::size_t large_words = std::size_t{1} << 18;

  static void check(Context* context);

  /// Returns where `cursor` is afterwards.
  Word* grow(const Word* cursor, std::size_t width, Context* context);

  std::vector<Word> words_;
  std::vector<std::size_t> ends_;  // In words.
};

}  // namespace parproof::detail
