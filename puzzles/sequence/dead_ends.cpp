#include "dead_ends.hpp"

#include <fmt/format.h>

#include <vector>

#include "parproof/text.hpp"
#include "steps.hpp"

namespace parproof::sequence {
namespace {

/// Finds every piece that might ever move, under looser rules than the game's: a piece that can
/// move at all may go to any square that the unmoved pieces do not wall off. A piece first moves in
/// a train whose links could all be made like that, so those left over never move.
class Mobility {
 public:
  Mobility(const Rules& rules, const Pieces& pieces)
      : rules_(rules),
        pieces_(pieces),
        open_(Steps(rules).empty_squares(pieces)),
        mobile_(rules.piece_count) {
    while (free_more()) {
    }
  }

  [[nodiscard]] bool may_move(int piece) const { return mobile_[piece]; }

 private:
  [[nodiscard]] bool may_link(int piece, int other) const {
    if (mobile_[piece] && mobile_[other]) return true;
    if (mobile_[other]) return may_link(other, piece);
    SquareSet reached;
    reached.add(pieces_[piece]);
    while (mobile_[piece] && reached.spread(open_)) {
    }
    return reached.touches(pieces_[other]);
  }

  bool free_more() {
    bool freed = false;
    for (int first = 0, end = 1; first < rules_.piece_count; first = end++) {
      while (end < rules_.piece_count && may_link(end - 1, end)) ++end;
      if (end - first < rules_.minimum) continue;
      for (int piece = first; piece < end; ++piece) {
        freed = freed || !mobile_[piece];
        mobile_[piece] = true;
        open_.add(pieces_[piece]);
      }
    }
    return freed;
  }

  const Rules& rules_;
  const Pieces& pieces_;
  SquareSet open_;
  std::vector<bool> mobile_;
};

}  // namespace

bool has_step(const Rules& rules, const Pieces& pieces) {
  const Steps steps(rules);
  const SquareSet empty = steps.empty_squares(pieces);
  bool found = false;
  steps.for_each_train(pieces, [&](Grip grip, int /*length*/) {
    found = found || empty.touches(pieces[grip.head]);
  });
  return found;
}

std::string why_hopeless(const Rules& rules, const Pieces& pieces) {
  const Pieces goal = rules.goal();
  if (pieces == goal) return {};
  int longest = 0;
  for (int piece = 0; piece < rules.piece_count; ++piece) {
    longest = std::max(longest, rules.train_length(pieces, {piece, 1}));
  }
  if (longest < rules.minimum) {
    return fmt::format("there is no train of the minimum of {}; the longest has {}",
                       counted(rules.minimum, "piece"), longest);
  }
  if (!has_step(rules, pieces)) return "no train has an empty square to step to";
  const Mobility mobility(rules, pieces);
  for (int piece = 0; piece < rules.piece_count; ++piece) {
    if (mobility.may_move(piece) || pieces[piece] == goal[piece]) continue;
    return fmt::format("piece {} is out of place, and can never be linked into a train of {}",
                       piece + 1, rules.minimum);
  }
  return {};
}

}  // namespace parproof::sequence
