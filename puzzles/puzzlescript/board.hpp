#pragma once

#include "parproof/random.hpp"
#include "parproof/work_budget.hpp"
#include "stage.hpp"

namespace parproof::puzzlescript {

/// Thrown when a move that has no time limit has used up its allowance of work.
struct MoveTooLong {};

/// Counts the work of a move, in tests of a word or so.
class Meter {
 public:
  explicit Meter(WorkBudget budget) : budget_(std::move(budget)) {}

  /// From now on, `spend` throws `MoveTooLong` after about so much.
  void allow(std::int64_t work) { allowance_ = work; }

  void spend(std::int64_t work) {
    until_check_ -= work;
    if (until_check_ < 0) [[unlikely]]
      check();
  }

  void hold(std::size_t bytes) { budget_.hold(bytes); }

 private:
  static constexpr std::int64_t check_interval = 200'000;

  [[gnu::noinline]] void check() {
    budget_.check();
    allowance_ -= check_interval - std::exchange(until_check_, check_interval);
    if (allowance_ < 0) throw MoveTooLong();
  }

  WorkBudget budget_;
  std::int64_t until_check_ = check_interval;
  std::int64_t allowance_ = INT64_MAX;
};

/// The first rigid group that touched each cell and layer in this attempt at a turn.
class RigidMarks {
 public:
  struct Mark {
    int cell;
    int layer;
    std::size_t group;

    auto operator<=>(const Mark&) const = default;
  };

  explicit RigidMarks(const Stage& stage)
      : layers_(stage.game->layers.size()),
        is_marked_(stage.live.has_rigid ? layers_ * stage.grid.cells() : 0) {}

  /// Returns whether it is the first there.
  bool add(const Mark& mark) {
    if (is_marked_[mark.cell * layers_ + mark.layer]) return false;
    is_marked_[mark.cell * layers_ + mark.layer] = true;
    marks_.push_back(mark);
    return true;
  }

  [[nodiscard]] std::span<Mark> all() { return marks_; }

  void clear() {
    for (const Mark& mark : marks_) is_marked_[mark.cell * layers_ + mark.layer] = false;
    marks_.clear();
  }

 private:
  std::size_t layers_;
  std::vector<bool> is_marked_;
  std::vector<Mark> marks_;
};

/// What a turn changes.
struct Board {
  Board(const Stage& stage, WorkBudget budget)
      : words(stage.planes.written()),
        marks(stage),
        banned(stage.program.phases[0].size()),
        meter(std::move(budget)) {}

  [[nodiscard]] bool has(Bit bit) const { return has_bit(words.data(), bit); }

  /// Each returns whether the bit was otherwise.
  bool set(Bit bit) {
    Word& word = words[bit / word_bits];
    return (std::exchange(word, word | bit_at(bit)) & bit_at(bit)) == 0;
  }

  bool clear(Bit bit) {
    Word& word = words[bit / word_bits];
    return (std::exchange(word, word & ~bit_at(bit)) & bit_at(bit)) != 0;
  }

  /// Laid out by `Planes`.
  std::vector<Word> words;
  /// Has every plane that is in use, and maybe more.
  Presence present;
  unsigned commands = 0;
  RigidMarks marks;
  /// The groups of ordinary rules that have failed as rigid in this turn.
  std::vector<char> banned;
  Random random{0};
  bool has_drawn = false;
  Meter meter;
};

}  // namespace parproof::puzzlescript
