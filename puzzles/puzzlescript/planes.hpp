#pragma once

#include "reach.hpp"

namespace parproof::puzzlescript {

/// Patterns are matched so many words at a time, which may reach past the end of a plane.
constexpr int lane_count = 4;

/// A summary of a board: one bit for each plane that may be in use, shared by every 64th.
struct Presence {
  Word objects = 0;
  Word movements = 0;

  [[nodiscard]] bool has_all(const Presence& other) const {
    return ((other.objects & ~objects) | (other.movements & ~movements)) == 0;
  }

  void add(const Presence& other) {
    objects |= other.objects;
    movements |= other.movements;
  }
};

/// Where a level's bitboards lie in the one array of words that is a board:
///
///     margin | objects that vary | five movements a layer | objects that never vary | margin
///
/// A plane is known by its first word. Margins are zero, and as wide as any rule reaches. What
/// cannot occur in the level has the plane `nowhere`, which lies in the first margin.
class Planes {
 public:
  static constexpr int nowhere = 0;

  Planes(const Game& game, const Grid& grid, const Reach& reach, const Placement& written);

  [[nodiscard]] int words() const { return words_; }
  [[nodiscard]] int of(int object) const { return objects_[object]; }

  [[nodiscard]] int of(Motion motion) const {
    const int first = layers_[motion.layer];
    return first == nowhere ? nowhere : first + index_of(motion.movement) * words_;
  }

  /// The objects that vary are `varying_words()` words from `first_varying()`.
  [[nodiscard]] int first_varying() const { return words_ + 1; }
  [[nodiscard]] int varying_words() const { return first_movement_ - first_varying(); }
  [[nodiscard]] bool varies(int object) const {
    return of(object) != nowhere && of(object) < first_movement_;
  }

  /// Empty for a plane that never varies.
  [[nodiscard]] Presence presence_of(int plane) const;

  /// The level as it is written.
  [[nodiscard]] const std::vector<Word>& written() const { return written_; }

 private:
  int words_;
  int first_movement_ = 0;
  int first_constant_ = 0;
  std::vector<int> objects_;
  std::vector<int> layers_;
  std::vector<Word> written_;
};

}  // namespace parproof::puzzlescript
