#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <optional>
#include <vector>

namespace parproof::snakes {

constexpr int most_squares = 10'000;
constexpr int most_players = 4;
constexpr int faces = 6;

enum class Overshoot : std::uint8_t { stay, bounce, win };
enum class Six : std::uint8_t { none, sum, move, again };

struct Tokens {
  std::array<int, most_players> squares{};
  /// Whose turn it is, or the winner.
  int player = 0;

  auto operator<=>(const Tokens&) const = default;
};

struct Jump {
  int from = 0;
  int to = 0;

  [[nodiscard]] bool is_snake() const { return to < from; }
  [[nodiscard]] const char* kind() const { return is_snake() ? "snake" : "ladder"; }
};

struct Rules {
  int last = 0;
  /// For each square from 0 to the last, where its jump ends, or 0. Without `one_jump`
  /// there is no cycle.
  std::vector<int> ends{};
  int players = 1;
  int start = 0;
  Overshoot overshoot = Overshoot::stay;
  Six six = Six::none;
  int push = 0;
  /// The options `p` and `q`, which only the computer has.
  double bias = 0;
  double escape = 0;
  /// Whether a token stays where its first jump ends.
  bool one_jump = false;

  [[nodiscard]] int computer() const { return players - 1; }
  [[nodiscard]] bool pushes() const { return push != 0 && players > 1; }
  [[nodiscard]] bool has_jump(int square) const { return ends[square] != 0 && square != start; }
  [[nodiscard]] bool over(const Tokens& tokens) const {
    return tokens.squares[tokens.player] == last;
  }

  [[nodiscard]] std::vector<Jump> jumps() const {
    std::vector<Jump> list;
    for (int square = 1; square < last; ++square) {
      if (ends[square] != 0) list.push_back({square, ends[square]});
    }
    return list;
  }

  [[nodiscard]] double chance_of(int player, int face) const {
    const double share = player == computer() ? bias : 0;
    return (face == faces ? 1 + (3 * share) : face >= 2 && face <= 4 ? 1 - share : 1) / faces;
  }

  /// Follows the jumps from a square. `misses(head)` is asked about each snake that may miss.
  [[nodiscard]] int settle(int player, int square, const auto& misses) const {
    while (has_jump(square)) {
      if (player == computer() && escape > 0 && ends[square] < square && misses(square)) break;
      square = ends[square];
      if (one_jump) break;
    }
    return square;
  }

  [[nodiscard]] int pushed_from(int square) const { return std::max(start, square - push); }

  /// Where so many steps lead, before any jump; nothing if the advance is void.
  [[nodiscard]] std::optional<int> target_of(int square, int steps) const {
    const int target = square + steps;
    if (target <= last) return target;
    if (overshoot == Overshoot::stay) return std::nullopt;
    return overshoot == Overshoot::win ? last : std::max(start, (2 * last) - target);
  }

  /// Returns whether a 6 would let the player go on: the advance did not end the game, and was not
  /// void, unless every 6 rolls again.
  bool advance(Tokens& tokens, int steps, const auto& misses) const {
    const int mover = tokens.player;
    const std::optional<int> target = target_of(tokens.squares[mover], steps);
    if (!target) return six == Six::again;
    const int reached = tokens.squares[mover] = settle(mover, *target, misses);
    if (reached == last) return false;
    // Downward, so that of several who are carried to the last square the lowest wins.
    for (int other = push != 0 ? players - 1 : -1; other >= 0; --other) {
      if (other == mover || tokens.squares[other] != reached) continue;
      tokens.squares[other] = settle(other, pushed_from(reached), misses);
      if (tokens.squares[other] == last) tokens.player = other;
    }
    return !over(tokens);
  }

  void end_turn(Tokens& tokens) const {
    if (!over(tokens)) tokens.player = tokens.player == computer() ? 0 : tokens.player + 1;
  }
};

struct Design {
  Rules rules{};
  Tokens tokens{};

  [[nodiscard]] Design alone(int player) const {
    Design single{rules, {.squares = {tokens.squares[player]}}};
    if (player != rules.computer()) single.rules.bias = single.rules.escape = 0;
    single.rules.players = 1;
    return single;
  }
};

}  // namespace parproof::snakes
