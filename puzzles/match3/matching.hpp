#pragma once

#include "board.hpp"

namespace parproof::match3 {

/// From a triple's anchor, its last cell in reading order, back to its middle: up, up-left,
/// up-right and left. Labelling tries them in this order.
constexpr std::array<int, 4> line_steps = {stride, stride + 1, stride - 1, 1};

/// For each direction, the anchors of the triples.
template <class Cells>
using BasicTriples = std::array<Cells, line_steps.size()>;
using Triples = BasicTriples<Mask>;

/// The lines of a board of one size.
class Lines {
 public:
  explicit Lines(int size) {
    for (int row = 0; row < size; ++row) {
      for (int column = 0; column < size; ++column) {
        const Mask cell = mask_of((row * stride) + column);
        cells_ |= cell;
        if (row >= 2) anchors_[0] |= cell;
        if (row >= 2 && column >= 2) anchors_[1] |= cell;
        if (row >= 2 && column + 2 < size) anchors_[2] |= cell;
        if (column >= 2) anchors_[3] |= cell;
      }
    }
  }

  [[nodiscard]] Mask cells() const { return cells_; }

  template <class Cells>
  [[nodiscard]] BasicTriples<Cells> triples(const BasicBoard<Cells>& board) const {
    BasicTriples<Cells> found;
#pragma GCC unroll 4
    for (std::size_t direction = 0; direction < line_steps.size(); ++direction) {
      const int step = line_steps[direction];
      Cells differing{};
#pragma GCC unroll 5
      for (const Cells plane : board.planes) differing |= plane ^ (plane << step);
      found[direction] = anchors_[direction] & ~(differing | (differing << step));
    }
    return found;
  }

  /// The cells that would make a triple with two of these.
  [[nodiscard]] Mask completing(Mask equal) const {
    Mask found = 0;
#pragma GCC unroll 4
    for (std::size_t direction = 0; direction < line_steps.size(); ++direction) {
      const int step = line_steps[direction];
      const Mask as_anchor = equal & anchors_[direction];
      const Mask as_middle = (equal << step) & anchors_[direction];
      const Mask as_far = equal << (2 * step);
      found |= (as_middle & as_far) | ((as_anchor & as_far) >> step) |
               ((as_anchor & as_middle) >> (2 * step));
    }
    return found;
  }

 private:
  Mask cells_ = 0;
  Triples anchors_{};
};

template <class Cells>
Cells anchors_of(const BasicTriples<Cells>& triples) {
  return triples[0] | triples[1] | triples[2] | triples[3];
}

/// What bit operations alone can tell about a round's labelling.
///
/// The triples through a cell are met in a fixed order, that of their anchors' distance from it. So
/// it is known for all triples at once which of their cells had a label before. Those with none
/// begin a group.
template <class Cells>
struct Survey {
  Cells matched{};
  Cells centres{};
  /// A group scores for all its cubes but two. These are the others, unless `relabelling`.
  Cells scoring{};
  /// Not empty if a triple may take cells from another group, which can then end with fewer than
  /// three.
  Cells relabelling{};

  explicit Survey(const BasicTriples<Cells>& triples) {
    struct Role {
      int direction;
      /// 0 for the anchor, 1 for the middle and 2 for the far cell.
      int place;
    };
    constexpr std::array<Role, 12> order = {{{0, 0},
                                             {1, 0},
                                             {2, 0},
                                             {3, 0},
                                             {3, 1},
                                             {3, 2},
                                             {2, 1},
                                             {0, 1},
                                             {1, 1},
                                             {2, 2},
                                             {0, 2},
                                             {1, 2}}};
    // By place, the triples whose cell there had a label.
    std::array<BasicTriples<Cells>, 3> labelled;
#pragma GCC unroll 12
    for (const auto [direction, place] : order) {
      const int shift = place * line_steps[direction];
      labelled[place][direction] = triples[direction] & (matched << shift);
      matched |= triples[direction] >> shift;
    }
    Cells bridges{};
    scoring = matched;
#pragma GCC unroll 4
    for (std::size_t direction = 0; direction < line_steps.size(); ++direction) {
      const int step = line_steps[direction];
      const Cells anchor = labelled[0][direction];
      const Cells middle = labelled[1][direction];
      const Cells far = labelled[2][direction];
      const Cells beginning = triples[direction] & ~(anchor | middle | far);
      centres |= beginning >> step;
      scoring &= ~(beginning | (beginning >> step));
      // Where a triple only lengthens a line, its middle and far cells share their label.
      const Cells lengthening = triples[direction] << step;
      bridges |= (anchor & (middle | far)) | (middle & far & ~lengthening);
    }
    relabelling = bridges != 0 ? centres & (centres - 1) : bridges;
  }

  /// The cubes that are promoted. `swapped` is empty in all rounds but the first of a swap.
  [[nodiscard]] Cells survivors(const BasicBoard<Cells>& board, Cells swapped) const {
    return (swapped != 0 ? swapped & matched : centres) & ~board.top_level();
  }
};

/// The groups of one round. Which triples share a label depends on the order in which they are met,
/// so connected lines are not always one group.
struct Labelling {
  /// A new label takes three cells that had none. Label 0 stands for none.
  static constexpr int most_labels = (most_size * most_size / 3) + 1;

  explicit Labelling(const Triples& triples) {
    groups_[0] = groups_[1] = 0;
    for_each_cell(anchors_of(triples), [&](int anchor) {
      Mask directions = 0;
#pragma GCC unroll 4
      for (std::size_t direction = 0; direction < line_steps.size(); ++direction) {
        directions |= ((triples[direction] >> anchor) & 1) << direction;
      }
      for_each_cell(directions, [&](int direction) { label(anchor, line_steps[direction]); });
    });
  }

  /// Calls `visit(cells)` for each label that still has cells.
  void for_each_group(const auto& visit) const {
    for (int index = 1; index <= count_; ++index) {
      if (groups_[index] != 0) visit(groups_[index]);
    }
  }

 private:
  void label(int anchor, int step) {
    const int middle = anchor - step;
    const int far = middle - step;
    const Mask triple = mask_of(anchor) | mask_of(middle) | mask_of(far);
    // The choices are unpredictable, so they are made by arithmetic.
    const int is_new = (matched_ & triple) == 0 ? 1 : 0;
    count_ += is_new;
    int chosen = count_;
#pragma GCC unroll 3
    for (const int cell : {anchor, far, middle}) {
      const int old = labels_[cell];
      chosen ^= (chosen ^ old) & -static_cast<int>(old != 0);
      groups_[old] &= ~triple;
    }
    groups_[chosen] |= triple;
    groups_[count_ + 1] = 0;
    labels_[anchor] = labels_[middle] = labels_[far] = static_cast<std::uint8_t>(chosen);
    matched_ |= triple;
  }

  Mask matched_ = 0;
  int count_ = 0;
  std::array<std::uint8_t, stride * stride> labels_{};
  std::array<Mask, most_labels + 1> groups_;  // Cleared one label ahead of use.
};

}  // namespace parproof::match3
