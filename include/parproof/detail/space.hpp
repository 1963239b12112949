#pragma once

#include <atomic>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "parproof/detail/keys.hpp"
#include "parproof/position.hpp"
#include "parproof/state_space.hpp"

namespace parproof::detail {

enum class Direction : std::uint8_t { forward, backward };

constexpr Direction opposite(Direction direction) {
  return direction == Direction::forward ? Direction::backward : Direction::forward;
}

/// The engine's hold on a `StateSpace` for one search. It lends each call a worker, so any number
/// of the context's threads may call at once.
class Space {
 public:
  /// What the arguments refer to must outlive it.
  Space(std::shared_ptr<const StateSpace> states, Context& context);
  Space(const Position& start, Context& context);
  Space(const Space&) = delete;
  Space& operator=(const Space&) = delete;
  ~Space();

  [[nodiscard]] Abilities abilities() const { return traits_.abilities; }
  [[nodiscard]] std::size_t key_words() const { return traits_.key_words; }
  [[nodiscard]] bool has_costs() const { return abilities().has(Ability::costed); }
  [[nodiscard]] bool aims_at_least_cost() const { return traits_.least_cost; }
  [[nodiscard]] Key start() const { return states_->start(); }

  /// Null when the level has none.
  template <class Facet>
  [[nodiscard]] const Facet* facet() const {
    return static_cast<const Facet*>(states_->facet(Facet::name));
  }

  /// Going backward needs a reversible or undoable level.
  void expand(Direction direction, Keys keys, EdgeBatch& edges) const;
  void classify(Keys keys, std::span<StateKind> kinds) const;
  [[nodiscard]] StateKind kind_of(Keys key) const;

  /// The index of the first solved key.
  [[nodiscard]] std::optional<std::size_t> find_solved(Keys keys) const;

  /// None unless the level is reversible.
  [[nodiscard]] std::vector<Word> goals() const;

  /// An admissible bound for each key; 0 where the level has none. For many keys it may throw
  /// `Stopped`.
  void lower_bounds(Keys keys, std::span<int> bounds) const;

  /// The puzzle's estimate for each key, or else its bound.
  void estimates(Keys keys, std::span<int> values) const;

  /// Between keys and positions, for a space that was opened from a position.
  [[nodiscard]] const Position& position() const { return *position_; }
  [[nodiscard]] std::unique_ptr<Position> position_at(Keys key) const;
  [[nodiscard]] Key key_at(const Position& position) const;

  /// The player's moves for one action of any state, as one text.
  [[nodiscard]] std::string text_of(Keys key, Action action) const;

  /// The player's moves for the actions of a line from the start.
  [[nodiscard]] std::vector<std::string> texts_of(std::span<const Action> actions) const;

  /// A state in a message.
  [[nodiscard]] std::string describe(Keys key) const;

 private:
  class Lease;
  struct Workers;

  void rate(const HeuristicFacet::Rate& rating, Keys keys, std::span<int> values) const;

  std::shared_ptr<const StateSpace> states_;
  const Position* position_ = nullptr;
  Context& context_;
  StateSpace::Traits traits_;
  const HeuristicFacet* heuristic_;
  const BackwardFacet* backward_;
  std::unique_ptr<Workers> workers_;
  mutable std::atomic<std::size_t> ratings_a_check_ = 1;
};

}  // namespace parproof::detail
