#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "parproof/errors.hpp"
#include "parproof/position.hpp"

namespace parproof::match3 {

enum class Table : std::uint8_t { basic, king };

struct Setup {
  /// The monsters of new cubes, read cyclically. Empty for random refill.
  std::string queue = "ccbaabacacbb";
  Table table = Table::king;
  /// For a random board and for random refill. The draws are the same on every platform.
  std::uint64_t seed = 0;
};

/// What a move does.
struct Trace {
  int points = 0;
  /// The cubes that it takes from the queue, or draws at random.
  int drawn = 0;
  /// Those that matched something.
  std::vector<Round> rounds{};
  /// The board afterwards.
  std::string board{};
};

/// A game of match-3, with no limit on its moves. A copy is a game of its own.
///
/// Boards are text, as in `a0 b0 c1/b0 a0 a0/c0 c0 b2`, and so are moves: `swap 0,1 2,2` and
/// `remove 2,2`. docs/match3.md has the rules.
class Simulator {
 public:
  /// Throws `InputError` for a bad board or queue.
  explicit Simulator(std::string_view board, const Setup& setup = {});

  /// On a random board without triples, of a size from 3 to 8. Throws `InputError`.
  explicit Simulator(int size, const Setup& setup = {});

  /// What `apply` would return, random draws included. Throws `IllegalMove`.
  [[nodiscard]] Trace try_move(std::string_view move) const;

  /// Throws `IllegalMove`, and then nothing has changed.
  Trace apply(std::string_view move);

  /// Every removal and every swap.
  [[nodiscard]] std::vector<std::string> moves() const;
  [[nodiscard]] std::string board() const;
  /// The points of all moves so far.
  [[nodiscard]] std::int64_t score() const { return score_; }

 private:
  struct Game;

  std::shared_ptr<const Game> game_;
  std::int64_t score_ = 0;
};

}  // namespace parproof::match3
