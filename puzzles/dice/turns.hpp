#pragma once

#include <array>
#include <vector>

#include "planes.hpp"

namespace parproof::dice {

/// A swipe with a given grip, as masks. The cells that travel the same distance move together,
/// and no effect has more than four distances.
template <class Lane>
struct Turn {
  static constexpr int most_shifts = 4;

  Lane unmoved = ~Lane{};
  std::array<Lane, most_shifts> sources{};
  std::array<int, most_shifts> rotations{};

  // These cover one plane.
  Lane moved{};
  Lane no_fixed{};
  Lane no_horizontal{};
  Lane no_vertical{};

  Swipe swipe;  ///< On the grip's first line.

  template <int Shifts>
  [[nodiscard]] Lane applied_to(const Lane& lane) const {
    Lane next = lane & unmoved;
    for (int shift = 0; shift < Shifts; ++shift) {
      next = next | rotated(lane & sources[shift], rotations[shift]);
    }
    return next;
  }
};

/// Every turn that a level can make, and which of them a board allows.
template <class Lane>
class TurnTable {
 public:
  /// A turn, and a line on which a swipe makes it.
  struct Chosen {
    const Turn<Lane>* turn;
    int line;
  };
  using Choice = std::array<Chosen, std::size_t{4} * most_lines>;

  TurnTable(const Design& design, const PlaneLayout<Lane>& layout);

  [[nodiscard]] const std::vector<Turn<Lane>>& all() const { return turns_; }

  /// If so, `all()` are the moves of every board.
  [[nodiscard]] bool fixed() const { return fixed_; }

  /// Whether no turn has more than two shifts.
  [[nodiscard]] bool only_slides() const { return only_slides_; }

  /// Lists a board's legal turns, and returns how many. Swipes on one bandaged block count once.
  std::size_t choose(const PlaneLayout<Lane>& layout, const Lane* lanes, Choice& choice) const {
    const LetterPlaces places = find_letters(layout, lanes);
    const auto at = [&](Letter letter) { return places[static_cast<std::size_t>(letter)]; };
    const Lane enablers = rules_.has(Validator::enabler) ? at(Letter::enabler) : ~Lane{};
    std::size_t count = 0;
    // Legality cannot be predicted, so a turn is always written and only sometimes counted.
    const auto offer_both_ways = [&](const Turn<Lane>* pair, int line) {
      for (const Turn<Lane>* turn : {pair, pair + 1}) {
        const Lane blocked = (at(Letter::fixed) & turn->no_fixed) |
                             (at(Letter::horizontal) & turn->no_horizontal) |
                             (at(Letter::vertical) & turn->no_vertical);
        choice[count] = {turn, line};
        count += static_cast<int>(!any(blocked)) & static_cast<int>(any(enablers & turn->moved));
      }
    };
    for (const Axis axis : axes) {
      if (variety_[axis] == Variety::blocks) {
        offer_blocks(layout, axis, places, offer_both_ways);
        continue;
      }
      const Lane bolts = variety_[axis] == Variety::strides ? at(Letter::bolt) : Lane{};
      for (int line = 0; line < rules_.lines[axis]; ++line) {
        offer_both_ways(pair_at(axis, line, any(bolts & layout.line(axis, line)) ? 1 : 0), line);
      }
    }
    return count;
  }

 private:
  /// What an axis's grips vary in.
  enum class Variety : std::uint8_t { nothing, strides, blocks };

  using LetterPlaces = std::array<Lane, letter_names.size()>;

  struct Lettered {
    std::uint16_t kind;
    Letter letter;
  };

  [[nodiscard]] LetterPlaces find_letters(const PlaneLayout<Lane>& layout,
                                          const Lane* lanes) const {
    const auto planes = layout.split(lanes);
    LetterPlaces places{};
    for (const Lettered& lettered : lettered_) {
      Lane& of_letter = places[static_cast<std::size_t>(lettered.letter)];
      of_letter = of_letter | layout.places_of(planes, lettered.kind);
    }
    return places;
  }

  template <class Offer>
  void offer_blocks(const PlaneLayout<Lane>& layout, Axis axis, const LetterPlaces& places,
                    const Offer& offer) const {
    const auto lines_with = [&](Letter letter) {
      unsigned lines = 0;
      for (int line = 0; line < rules_.lines[axis]; ++line) {
        const Lane held = places[static_cast<std::size_t>(letter)] & layout.line(axis, line);
        lines |= static_cast<unsigned>(any(held)) << line;
      }
      return lines;
    };
    const Bonds bonds{lines_with(bond_before(axis)), lines_with(bond_after(axis))};
    const Turn<Lane>* previous = nullptr;
    for (int line = 0; line < rules_.lines[axis]; ++line) {
      const Grip grip = bonded_block(bonds, line, rules_.lines[axis]);
      const Turn<Lane>* pair = pair_at(axis, grip.first_line, grip.extent - 1);
      if (pair != previous) offer(pair, line);
      previous = pair;
    }
  }

  /// The forward turn, which the reversed one follows.
  [[nodiscard]] const Turn<Lane>* pair_at(Axis axis, int line, int variant) const {
    return &turns_[first_[axis] +
                   (2 * static_cast<std::size_t>((line * variants_[axis]) + variant))];
  }

  Rules rules_;
  bool fixed_;
  bool only_slides_ = true;
  std::array<Variety, 2> variety_{};
  std::array<int, 2> variants_{};
  std::array<std::size_t, 2> first_{};
  std::vector<Turn<Lane>> turns_;  // By axis, first line, variant and direction.
  std::vector<Lettered> lettered_;
};

}  // namespace parproof::dice
