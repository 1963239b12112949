#pragma once

#include <array>
#include <bit>
#include <cstdint>

namespace parproof::match3 {

constexpr int least_size = 3;
constexpr int most_size = 8;
constexpr int monster_count = 3;
constexpr int level_count = 5;

/// A set of cells. Cell r,c is bit 8r + c, whatever the board's size, so the order of the bits is
/// reading order.
using Mask = std::uint64_t;
constexpr int stride = 8;

constexpr Mask mask_of(int cell) { return Mask{1} << cell; }

/// The masks of several boards, side by side. What takes `Cells` works on either.
constexpr std::size_t lane_count = 4;
using Masks [[gnu::vector_size(lane_count * sizeof(Mask))]] = Mask;

inline bool has_any(Mask cells) { return cells != 0; }
inline bool has_any(const Masks& cells) { return (cells[0] | cells[1] | cells[2] | cells[3]) != 0; }

/// Calls `visit(cell)` in reading order.
void for_each_cell(Mask cells, const auto& visit) {
  for (; cells != 0; cells &= cells - 1) visit(std::countr_zero(cells));
}

struct Cube {
  int monster = 0;
  int level = 0;
};

/// One mask for each bit of a cube: two for the monster, then three for the level. Bits outside
/// the board are 0.
template <class Cells>
struct BasicBoard {
  static constexpr int plane_count = 5;
  static constexpr int first_level_plane = 2;

  std::array<Cells, plane_count> planes{};

  bool operator==(const BasicBoard&) const = default;

  [[nodiscard]] int level_at(int cell) const {
    return bit(2, cell) | (bit(3, cell) << 1) | (bit(4, cell) << 2);
  }

  [[nodiscard]] Cube at(int cell) const {
    return {bit(0, cell) | (bit(1, cell) << 1), level_at(cell)};
  }

  void put(int cell, Cube cube) {
    for (int plane = 0; plane < plane_count; ++plane) {
      planes[plane] = (planes[plane] & ~mask_of(cell)) | (spread(cube, plane) & mask_of(cell));
    }
  }

  [[nodiscard]] Mask holding(Cube cube, Mask cells) const { return agreeing(cube, cells, 0); }

  [[nodiscard]] Cells of_level(int level, Cells cells) const {
    return agreeing({0, level}, cells, first_level_plane);
  }

  void exchange(int one, int other) {
    const Mask both = mask_of(one) | mask_of(other);
#pragma GCC unroll 5
    for (Mask& plane : planes) plane ^= both & -(((plane >> one) ^ (plane >> other)) & 1);
  }

  /// Raises each of these cubes by a level. None may be of the top level.
  void promote(Cells cells) {
#pragma GCC unroll 3
    for (int plane = first_level_plane; plane < plane_count; ++plane) {
      planes[plane] ^= cells;
      cells &= ~planes[plane];
    }
  }

  [[nodiscard]] Cells top_level() const { return planes.back(); }

 private:
  /// Those of `cells` whose bits are the cube's, from one plane up.
  [[nodiscard]] Cells agreeing(Cube cube, Cells cells, int plane) const {
#pragma GCC unroll 5
    for (; plane < plane_count; ++plane) cells &= ~(planes[plane] ^ spread(cube, plane));
    return cells;
  }

  [[nodiscard]] int bit(int plane, int cell) const {
    return static_cast<int>((planes[plane] >> cell) & 1);
  }

  /// A cube's bit in one plane, for every cell.
  static Mask spread(Cube cube, int plane) {
    return -static_cast<Mask>(((cube.monster | (cube.level << first_level_plane)) >> plane) & 1);
  }
};

using Board = BasicBoard<Mask>;

/// Swaps two cells or, when they are the same, removes that one.
struct Action {
  std::uint8_t first = 0;
  std::uint8_t second = 0;

  Action() = default;
  Action(int one, int other)
      : first(static_cast<std::uint8_t>(one)), second(static_cast<std::uint8_t>(other)) {}

  [[nodiscard]] bool removes() const { return first == second; }
  [[nodiscard]] Mask cells() const { return mask_of(first) | mask_of(second); }
};

}  // namespace parproof::match3
