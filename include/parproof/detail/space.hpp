#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parproof/cover.hpp"
#include "parproof/detail/keys.hpp"
#include "parproof/pattern.hpp"
#include "parproof/position.hpp"

namespace parproof::detail {

class Context;
class Descent;
class Playout;
class Scorer;
class TranspositionTable;

enum class Direction : std::uint8_t { forward, backward };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

/// A level's states as keys, with the puzzle's type erased: all that a search sees. Each call
/// covers a batch, and any number of threads may call at once.
class Space {
 public:
  /// The space that starts at a position, which must outlive it.
  static std::unique_ptr<Space> of(const Position& position, Context& context) {
    return position.open(context);
  }

  virtual ~Space() = default;

  /// Between keys and positions. `like` and `position` come from the one that opened this space.
  [[nodiscard]] std::unique_ptr<Position> position_at(const Position& like, Keys key) const {
    return like.moved_to(*this, key);
  }
  [[nodiscard]] Key key_at(const Position& position) const { return position.key_in(*this); }

  /// Those that apply to this level.
  [[nodiscard]] virtual Abilities abilities() const = 0;
  [[nodiscard]] virtual std::size_t key_words() const = 0;
  [[nodiscard]] virtual Key start() const = 0;

  /// Why the start cannot be solved, if that is plain without a search; else empty.
  [[nodiscard]] virtual std::string refutation() const = 0;

  /// Replaces `batch` by the states one move from each key, less failure states. Going backward
  /// needs a reversible or undoable level.
  virtual void expand(Direction direction, Keys keys, Batch& batch) const = 0;

  /// The index of the first solved key.
  [[nodiscard]] virtual std::optional<std::size_t> find_solved(Keys keys) const = 0;

  virtual void classify(Keys keys, std::span<StateKind> kinds) const = 0;

  /// All solved states of a reversible level, end to end.
  [[nodiscard]] virtual std::vector<Word> goals() const = 0;

  /// An admissible bound for each key; 0 where the level has none.
  virtual void lower_bounds(Keys keys, std::span<int> bounds) const = 0;

  /// The puzzle's estimate for each key, or else its bound.
  virtual void estimates(Keys keys, std::span<int> values) const = 0;

  /// One thread's depth-first searcher. `table` may be null.
  [[nodiscard]] virtual std::unique_ptr<Descent> descent(TranspositionTable* table,
                                                         bool pruning) const = 0;

  /// A covering level's relaxed game, from the start. It must not outlive the space.
  [[nodiscard]] virtual Covers covers() const = 0;

  // For permuting levels.
  [[nodiscard]] virtual Permutations permutations() const = 0;
  [[nodiscard]] virtual Cells cells_of(Keys key) const = 0;
  [[nodiscard]] virtual Key key_of(const Cells& cells) const = 0;

  /// None unless the level is abstractable.
  [[nodiscard]] virtual Patterns patterns() const = 0;

  // For symmetric levels.
  [[nodiscard]] virtual Symmetries symmetries() const = 0;

  /// For a scored level. It must not outlive the space.
  [[nodiscard]] virtual std::unique_ptr<Scorer> scorer() const = 0;

  /// One thread's game, or null if no level of the puzzle has chance. It must not outlive the
  /// space.
  [[nodiscard]] virtual std::unique_ptr<Playout> playout() const = 0;

  // For stochastic levels.
  /// Replaces `next` by the key after each way in which a turn can go, and `chances` to match.
  virtual void outcomes(Keys key, std::vector<Word>& next, std::vector<double>& chances) const = 0;
  [[nodiscard]] virtual Standing standing(Keys key) const = 0;

  // For playable puzzles.
  /// The moves of a line that a search for a score has found.
  [[nodiscard]] virtual std::vector<std::string> texts_of(
      std::span<const std::uint32_t> choices) const = 0;
  /// The moves of a solution. Throws `std::logic_error` if the trail is not one.
  [[nodiscard]] virtual std::vector<std::string> texts_along(const Trail& trail) const = 0;
  /// The trail of moves from the start. Throws `IllegalMove`.
  [[nodiscard]] virtual Trail trail_of(std::span<const std::string> moves) const = 0;
};

}  // namespace parproof::detail
