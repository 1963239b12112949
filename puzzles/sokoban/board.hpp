#pragma once

#include <absl/container/inlined_vector.h>

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace parproof::sokoban {

/// The number of a square on which the pusher could stand, were there no boxes.
using Square = std::uint16_t;

/// In rising order.
using Boxes = absl::InlinedVector<Square, 16>;

/// Left, up, right and down. A direction and its opposite differ by 2.
constexpr std::string_view direction_letters = "lurd";
constexpr int opposite_of(int direction) { return direction ^ 2; }

constexpr int most_side = 250;

enum class Metric : std::uint8_t { moves, pushes, moves_then_pushes, pushes_then_moves };
constexpr auto metric_names =
    std::to_array<std::string_view>({"moves", "pushes", "moves,pushes", "pushes,moves"});

struct Layout {
  Boxes boxes;
  /// The pusher's square or, where walking is free, the least square that it can walk to.
  Square anchor = 0;
  Square pusher = 0;

  bool operator==(const Layout& other) const {
    return anchor == other.anchor && boxes == other.boxes;
  }
};

/// What never changes in a level.
class Board {
 public:
  /// The rows hold only `#@+$*.` and spaces. Throws `InputError`, with a row's number from 0 as its
  /// line.
  explicit Board(const std::vector<std::string>& rows);

  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] std::size_t size() const { return places_.size(); }

  /// Stands for every wall, and is its own neighbour.
  [[nodiscard]] Square wall() const { return static_cast<Square>(size()); }
  [[nodiscard]] Square next(Square square, int direction) const { return next_[square][direction]; }

  /// Counted row by row.
  [[nodiscard]] int place_of(Square square) const { return places_[square]; }
  [[nodiscard]] const Boxes& goals() const { return goals_; }
  [[nodiscard]] bool is_goal(Square square) const { return is_goal_[square] != 0; }

  /// Its anchor is its pusher.
  [[nodiscard]] const Layout& start() const { return start_; }

  /// Whether a box or a goal is left over where the pusher can never come.
  [[nodiscard]] bool has_strays() const { return has_strays_; }

  /// The character of each place.
  [[nodiscard]] std::string cells(const Layout& layout) const;
  [[nodiscard]] std::string text(const Layout& layout, char row_end) const;

 private:
  [[nodiscard]] int neighbour(int place, int direction) const;
  void check_counts() const;
  [[nodiscard]] std::vector<bool> fixed_places() const;
  void find_floor();

  int columns_ = 0;
  std::string cells_;  // Once the floor is known, without what moves on it.
  std::vector<int> places_;
  std::vector<std::array<Square, 4>> next_;
  Boxes goals_;
  std::vector<std::uint8_t> is_goal_;
  Layout start_;
  bool has_strays_ = false;
};

}  // namespace parproof::sokoban
