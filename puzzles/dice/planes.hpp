#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <vector>

#include "lanes.hpp"
#include "rules.hpp"

namespace parproof::dice {

/// How a level's boards are packed. Plane p has one bit for each place: bit p of the kind there.
/// A lane holds as many whole planes as fit, so one mask and rotation moves cells in all of them.
template <class Lane>
class PlaneLayout {
 public:
  static constexpr int most_planes = 9;

  /// The planes of one board, each at the bottom of its own lane, with any bits above it.
  using Planes = std::array<Lane, most_planes>;

  explicit PlaneLayout(const Design& design)
      : cell_count_(design.rules.cell_count()),
        plane_count_(std::max(1, static_cast<int>(std::bit_width(design.kinds.size() - 1)))),
        planes_per_lane_(std::min(plane_count_, lane_bits<Lane> / cell_count_)) {
    for (int plane = 0; plane < plane_count_; ++plane) {
      lane_of_[plane] = plane / planes_per_lane_;
      to_bottom_[plane] = (lane_bits<Lane> - offset_of(plane)) % lane_bits<Lane>;
    }
    for (const Axis axis : axes) {
      for (int line = 0; line < design.rules.lines[axis]; ++line) {
        for (int position = 0; position < design.rules.line_length(axis); ++position) {
          lines_[axis][line] =
              lines_[axis][line] | single_bit<Lane>(design.rules.place(axis, line, position));
        }
        all_places_ = all_places_ | lines_[axis][line];
      }
    }
  }

  [[nodiscard]] std::size_t lane_count() const { return lane_of_[plane_count_ - 1] + 1; }
  [[nodiscard]] const Lane& line(Axis axis, int number) const { return lines_[axis][number]; }

  /// A place's bit in every plane of a lane.
  [[nodiscard]] Lane in_all_planes(int place) const {
    Lane bits{};
    for (int plane = 0; plane < planes_per_lane_; ++plane) {
      bits = bits | single_bit<Lane>(offset_of(plane) + place);
    }
    return bits;
  }

  [[nodiscard]] Planes split(const Lane* lanes) const {
    Planes planes;
    for (int plane = 0; plane < plane_count_; ++plane) {
      planes[plane] = rotated(lanes[lane_of_[plane]], to_bottom_[plane]);
    }
    return planes;
  }

  [[nodiscard]] Lane places_of(const Planes& planes, std::size_t kind) const {
    Lane places = all_places_;
    for (int plane = 0; plane < plane_count_; ++plane) {
      places = places & (((kind >> plane) & 1) != 0 ? planes[plane] : ~planes[plane]);
    }
    return places;
  }

  [[nodiscard]] CellLayout cell_layout() const {
    CellLayout layout{static_cast<std::size_t>(plane_count_), {}};
    for (int place = 0; place < cell_count_; ++place) {
      for (int plane = 0; plane < plane_count_; ++plane) {
        layout.key_bits.push_back((lane_of_[plane] * lane_bits<Lane>)+offset_of(plane) + place);
      }
    }
    return layout;
  }

  /// The lanes must be zero.
  void pack(const Cells& board, Lane* lanes) const {
    for (int plane = 0; plane < plane_count_; ++plane) {
      Lane& lane = lanes[lane_of_[plane]];
      for (int place = 0; place < cell_count_; ++place) {
        if (((board[place] >> plane) & 1) != 0) {
          lane = lane | single_bit<Lane>(offset_of(plane) + place);
        }
      }
    }
  }

  [[nodiscard]] Cells unpack(const Lane* lanes) const {
    const Planes planes = split(lanes);
    Cells board(cell_count_);
    for (int plane = 0; plane < plane_count_; ++plane) {
      for (int place = 0; place < cell_count_; ++place) {
        if (any(planes[plane] & single_bit<Lane>(place))) board[place] |= 1U << plane;
      }
    }
    return board;
  }

 private:
  [[nodiscard]] int offset_of(int plane) const { return (plane % planes_per_lane_) * cell_count_; }

  int cell_count_;
  int plane_count_;
  int planes_per_lane_;
  std::array<int, most_planes> lane_of_{};
  std::array<int, most_planes> to_bottom_{};
  std::array<std::array<Lane, most_lines>, 2> lines_{};
  Lane all_places_{};
};

}  // namespace parproof::dice
