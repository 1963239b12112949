#include "techniques/split/move_order.hpp"

#include <algorithm>
#include <set>
#include <utility>

namespace parproof::detail {

MoveOrder::MoveOrder(const std::vector<Permutation>& moves)
    : count_(moves.size()), allowed_((count_ + 1) * (count_ + 1)) {
  struct Sequence {
    std::size_t earlier;
    std::size_t last;
    Permutation effect;
  };
  std::vector<Sequence> sequences = {{none(), none(), identity(moves.at(0).size())}};
  std::set<Permutation> reached = {sequences[0].effect};
  for (int length = 1; length <= 3 && !sequences.empty(); ++length) {
    std::vector<Sequence> longer;
    for (const auto& [earlier, last, effect] : sequences) {
      for (std::size_t move = 0; move < count_; ++move) {
        Permutation next = followed_by(effect, moves[move]);
        if (!reached.insert(next).second) continue;
        allowed_[(earlier * (count_ + 1)) + last] |= MoveSet{1} << move;
        longer.push_back({last, move, std::move(next)});
      }
    }
    branching_ =
        std::max(1.0, static_cast<double>(longer.size()) / static_cast<double>(sequences.size()));
    sequences = std::move(longer);
  }
}

}  // namespace parproof::detail
