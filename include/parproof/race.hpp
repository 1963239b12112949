#pragma once

#include <cstddef>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/position.hpp"
#include "parproof/random.hpp"

namespace parproof {

/// A level in which players take turns, chance makes every move, and the first to finish wins.
/// Its positions are those of a `Stochastic` puzzle.
class Race {
 public:
  struct Size {
    /// No fewer than play can reach.
    double positions = 0;
    /// The usual number of ways in which a turn can go.
    int outcomes = 0;
  };

  /// Somewhere for a player to stand.
  struct Place {
    int number = 0;
    /// Its place in `board()`, or -1.
    int tile = -1;
  };

  virtual ~Race() = default;

  [[nodiscard]] virtual int players() const = 0;
  /// Counted from 0. Turns rotate from there.
  [[nodiscard]] virtual int first_player() const = 0;
  /// Whether one player's turn can bear on another player.
  [[nodiscard]] virtual bool players_meet() const = 0;
  [[nodiscard]] virtual Size size() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Position> start() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Race> alone(int player) const = 0;

  /// With no player on it.
  [[nodiscard]] virtual Picture board() const = 0;
  [[nodiscard]] virtual std::vector<Place> places() const = 0;

  /// The names of what can be taken off the board.
  [[nodiscard]] virtual std::vector<std::string> features() const = 0;
  [[nodiscard]] virtual std::unique_ptr<Race> without(std::size_t feature) const = 0;

  /// With a setting from 0 to 1 changed. Throws `UsageError` for a name that it does not have.
  [[nodiscard]] virtual std::unique_ptr<Race> tuned(std::string_view setting,
                                                    double value) const = 0;

  /// With features laid out afresh: so many of the kinds named, and as many as now of the others.
  /// Throws `UsageError` if they do not fit.
  [[nodiscard]] virtual std::unique_ptr<Race> dealt(const std::map<std::string, int>& counts,
                                                    Random& random) const = 0;
  /// With one feature moved.
  [[nodiscard]] virtual std::unique_ptr<Race> varied(Random& random) const = 0;
};

}  // namespace parproof
