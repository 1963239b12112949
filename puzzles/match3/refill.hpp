#pragma once

#include <string_view>
#include <vector>

#include "board.hpp"
#include "parproof/random.hpp"

// A source of new cubes has `take(columns)`, which gives a monster to each of those columns of the
// top row, from the left.

namespace parproof::match3 {

/// The two monster planes of a row.
using Monsters = std::array<Mask, Board::first_level_plane>;

/// Rows are looked up in halves. A half's monsters fit a byte, with the low plane in the low bits.
constexpr std::size_t half = stride / 2;
constexpr unsigned half_rows = 1U << half;

constexpr std::uint8_t half_row_with(int monster, int column) {
  return static_cast<std::uint8_t>(((monster & 1) | ((monster >> 1) << half)) << column);
}

template <class Cells>
std::array<Cells, 2> joined_halves(Cells left, Cells right) {
  return {(left % half_rows) | ((right % half_rows) << half),
          (left / half_rows) | ((right / half_rows) << half)};
}

/// Draws a whole row from one random number, and uses the columns that are wanted.
class RandomDraws {
 public:
  explicit RandomDraws(Random& random) : random_(random) {}

  Monsters take(Mask columns) {
    const std::size_t draw = random_.below(halves.size() * halves.size());
    const Monsters row =
        joined_halves<Mask>(halves[draw % halves.size()], halves[draw / halves.size()]);
    return {row[0] & columns, row[1] & columns};
  }

 private:
  /// Every way to fill four columns with three monsters.
  static constexpr auto halves = [] {
    std::array<std::uint8_t, 81> all{};
    for (int index = 0; index < 81; ++index) {
      for (int column = 0, rest = index; rest != 0; ++column, rest /= monster_count) {
        all[index] |= half_row_with(rest % monster_count, column);
      }
    }
    return all;
  }();

  Random& random_;
};

/// A cyclic queue, laid out so that a whole row is drawn without a branch.
class Queue {
 public:
  /// Letters from `a` to `c`.
  explicit Queue(std::string_view letters) : draws_(letters.size() * half_rows) {
    for (std::size_t index = 0; index < draws_.size(); ++index) {
      std::size_t cursor = index / half_rows;
      for_each_cell(index % half_rows, [&](int column) {
        draws_[index].monsters |= half_row_with(letters[cursor] - 'a', column);
        cursor = (cursor + 1) % letters.size();
      });
      draws_[index].cursor = static_cast<std::uint16_t>(cursor);
    }
  }

  class Draws {
   public:
    Draws(const Queue& queue, std::uint64_t& cursor) : queue_(queue), cursor_(cursor) {}

    Monsters take(Mask columns) {
      const Mask left = take_half(columns % half_rows);
      return joined_halves(left, take_half(columns / half_rows));
    }

    Mask take_half(Mask columns) {
      const HalfDraw& draw = queue_.draws_[(cursor_ * half_rows) + columns];
      cursor_ = draw.cursor;
      return draw.monsters;
    }

   private:
    const Queue& queue_;
    std::uint64_t& cursor_;
  };

  /// For boards side by side, each with its own cursor.
  class LaneDraws {
   public:
    LaneDraws(const Queue& queue, std::array<std::uint64_t, lane_count>& cursors)
        : queue_(queue), cursors_(cursors) {}

    std::array<Masks, 2> take(const Masks& columns) {
      const auto halves = [&](std::size_t lane) {
        Draws draws(queue_, cursors_[lane]);
        const Mask left = draws.take_half(columns[lane] % half_rows);
        return left | (draws.take_half(columns[lane] / half_rows) << stride);
      };
      const Masks both = {halves(0), halves(1), halves(2), halves(3)};
      return joined_halves(both % (1 << stride), both >> stride);
    }

   private:
    const Queue& queue_;
    std::array<std::uint64_t, lane_count>& cursors_;
  };

 private:
  struct HalfDraw {
    /// Afterwards.
    std::uint16_t cursor = 0;
    std::uint8_t monsters = 0;
  };

  std::vector<HalfDraw> draws_;  // By the cursor, and then by the set of columns.
};

/// Lets the cubes fall into the holes, and refills the board. Each turn of the loop closes the
/// lowest hole of every column and feeds those columns from the top, which is one pass of the
/// rules.
template <class Cells>
void fall(BasicBoard<Cells>& board, Cells holes, auto& draws) {
  constexpr Mask top_row = 0xFF;
  while (has_any(holes)) {
    Cells falling = holes | (holes >> stride);
    falling |= falling >> (2 * stride);
    falling |= falling >> (4 * stride);
#pragma GCC unroll 5
    for (Cells& plane : board.planes) plane = (plane & ~falling) | ((plane << stride) & falling);
    holes = (holes << stride) & falling;
    const auto fresh = draws.take(falling & top_row);
    board.planes[0] |= fresh[0];
    board.planes[1] |= fresh[1];
  }
}

}  // namespace parproof::match3
