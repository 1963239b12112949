#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/picture.hpp"
#include "parproof/puzzle.hpp"

namespace parproof {

class StateSpace;

namespace detail {
class Context;
class Space;
}  // namespace detail

/// Tiles that score together.
struct Match {
  /// What they hold.
  std::string label;
  /// Their places in the picture.
  std::vector<int> tiles{};
  int points = 0;
};

/// One link of the chain reaction that a move sets off.
struct Round {
  struct View {
    /// In the form of `Position::state_text`.
    std::string state;
    Picture picture;
  };

  /// With the groups highlighted.
  View before;
  View after;
  std::vector<Match> groups;
};

/// A move that was made.
struct Step {
  /// In its usual spelling.
  std::string move;
  /// In a player's words, where the notation is not enough.
  std::string description{};
  /// How many moves it counts as, where the notation can join several into one word.
  int length = 1;
  /// Set, even to 0, by a puzzle that keeps a score.
  std::optional<int> points{};
  /// Set, even to none, by a puzzle whose moves unfold in rounds.
  std::optional<std::vector<Round>> rounds{};
  /// For an animation.
  std::vector<Slide> slides{};
  /// Set by a puzzle in which that differs from `length`, or that counts two things. For a `Costed`
  /// puzzle that is not `Compound`, the library sets them.
  std::optional<int> cost{};
  std::optional<int> second_cost{};
};

/// What a puzzle adds to be read from files, played and shown.
/// - `play(state, text)` makes a move, or throws `IllegalMove` and leaves the state alone.
/// - `state_text` joins rows by `/` and cells by spaces.
/// - `level_text` is a level file that starts from the state.
/// - `briefing()` is optional, and gives the report a `Briefing`.
/// - `twins_of(state, text)` is needed only if `successors` leaves out moves that have the result
///   and the cost of another. It gives their texts, so that `--forbid` can tell them apart.
template <class P>
concept Playable = Puzzle<P> && requires(const P& puzzle, typename P::State& state,
                                         const typename P::Move& move, std::string_view text) {
  { puzzle.play(state, text) } -> std::convertible_to<Step>;
  { puzzle.move_text(state, move) } -> std::convertible_to<std::string>;
  { puzzle.state_text(state) } -> std::convertible_to<std::string>;
  { puzzle.level_text(state) } -> std::convertible_to<std::string>;
  { puzzle.picture(state) } -> std::convertible_to<Picture>;
};

/// One `Move` stands for several of the player's, as a walk and a push do. `moves_of(state, move)`
/// gives their texts, and `player_moves(state)` those of the legal ones. `play` sets each one's
/// cost. `counts_moves()` says whether the cost of a solution is the number of the player's moves.
/// The order of `successors` must be the same for equal states.
template <class P>
concept Compound =
    requires(const P& puzzle, const typename P::State& state, const typename P::Move& move) {
      { puzzle.moves_of(state, move) } -> std::convertible_to<std::vector<std::string>>;
      { puzzle.player_moves(state) } -> std::convertible_to<std::vector<std::string>>;
      { puzzle.counts_moves() } -> std::convertible_to<bool>;
    };

/// A game in progress, of any puzzle. Adapters get one from `make_position`.
class Position {
 public:
  Position& operator=(const Position&) = delete;
  virtual ~Position() = default;

  [[nodiscard]] virtual std::unique_ptr<Position> clone() const = 0;

  /// Throws `IllegalMove`, and then nothing has changed.
  virtual Step play(std::string_view move) = 0;

  /// At least one move for each position that is one move away.
  [[nodiscard]] virtual std::vector<std::string> moves() const = 0;
  /// The moves that `moves` leaves out because they have the result and the cost of this one.
  [[nodiscard]] virtual std::vector<std::string> twins_of(std::string_view /*move*/) const {
    return {};
  }
  [[nodiscard]] virtual bool solved() const = 0;
  /// Whether a `Failing` puzzle says that play is lost.
  [[nodiscard]] virtual bool lost() const = 0;
  [[nodiscard]] virtual std::string state_text() const = 0;
  [[nodiscard]] virtual std::string level_text() const = 0;
  [[nodiscard]] virtual Picture picture() const = 0;
  [[nodiscard]] virtual Briefing briefing() const { return {}; }

 protected:
  // For the library's own positions. What follows may change in any release.
  Position() = default;
  Position(const Position&) = default;

 private:
  friend class detail::Space;

  /// The space that starts here. The other functions get a space that a position of this level has
  /// opened.
  [[nodiscard]] virtual std::shared_ptr<const StateSpace> open(detail::Context& context) const = 0;
  [[nodiscard]] virtual std::unique_ptr<Position> moved_to(const StateSpace& space,
                                                           std::span<const Word> key) const = 0;
  [[nodiscard]] virtual std::vector<Word> key_in(const StateSpace& space) const = 0;
  /// The player's moves for a line of actions from here.
  [[nodiscard]] virtual std::vector<std::string> texts_of(
      std::span<const std::uint32_t> actions) const = 0;
};

}  // namespace parproof
