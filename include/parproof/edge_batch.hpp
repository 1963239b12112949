#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include "parproof/puzzle.hpp"

namespace parproof {

namespace detail {
class Space;
}

/// The edges from some states, grouped by parent. An edge is the key that it leads to and, on
/// request, its action and its cost. Reuse a batch, and it soon stops allocating.
class EdgeBatch {
 public:
  /// The place of a move among all the moves of its state, counted from 0.
  using Action = std::uint32_t;

  struct Label {
    Action action = 0;
    MoveCost cost{};
  };

  struct Wanted {
    /// Edges into states in which play is lost.
    bool lost = false;
    bool labels = false;
    /// If false, edges into dead ends may be left out, and actions then mean nothing.
    bool deadlocks = true;
  };

  /// Refills a batch. It lives in registers while a puzzle's moves are made. A batch that grows
  /// very large is held to the search's limits, by an exception that must be let through.
  class Writer {
   public:
    Writer(EdgeBatch& batch, std::size_t key_words) : batch_(batch), width_(key_words) {
      batch.ends_.clear();
      batch.labels_.clear();
      cursor_ = batch.words_.data();
      end_ = cursor_ + batch.words_.size();
    }

    /// Room for the next key.
    Word* append() {
      if (static_cast<std::size_t>(end_ - cursor_) < width_) [[unlikely]] {
        cursor_ = batch_.grow(cursor_, width_);
        end_ = batch_.words_.data() + batch_.words_.size();
      }
      cursor_ += width_;
      return cursor_ - width_;
    }

    /// Once for each key, if labels are wanted.
    void label(Label label) { batch_.labels_.push_back(label); }

    void end_parent() {
      batch_.ends_.push_back(cursor_ - batch_.words_.data());
      if (batch_.ends_.back() > large_words) [[unlikely]]
        batch_.check();
    }

   private:
    EdgeBatch& batch_;
    std::size_t width_;
    Word* cursor_;
    Word* end_;
  };

  Wanted wanted;

  [[nodiscard]] std::span<const Word> keys() const {
    return {words_.data(), ends_.empty() ? 0 : ends_.back()};
  }
  [[nodiscard]] std::span<Word> writable_keys() { return {words_.data(), keys().size()}; }
  [[nodiscard]] std::span<const Label> labels() const { return labels_; }

  [[nodiscard]] std::span<const Word> children_of(std::size_t parent) const {
    const std::size_t begin = parent == 0 ? 0 : ends_[parent - 1];
    return {words_.data() + begin, ends_[parent] - begin};
  }

  /// The parent of the key that starts at this word of `keys()`.
  [[nodiscard]] std::size_t parent_at(std::size_t word) const;

 private:
  friend class detail::Space;

  /// Only states with thousands of moves each make a batch so large.
  static constexpr std::size_t large_words = std::size_t{1} << 18;

  void check() const;

  /// Returns where `cursor` is afterwards.
  Word* grow(const Word* cursor, std::size_t width);

  std::vector<Word> words_;
  std::vector<std::size_t> ends_;  // In words.
  std::vector<Label> labels_;
  detail::Context* context_ = nullptr;
};

}  // namespace parproof
