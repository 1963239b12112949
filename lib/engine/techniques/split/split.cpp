#include "techniques/split/split.hpp"

#include <algorithm>

#include "techniques/group/stabiliser_chain.hpp"

namespace parproof::detail {

namespace {

std::vector<Permutation> moves_of_class(const Permutations& level,
                                        const std::vector<std::size_t>& classes,
                                        std::size_t wanted) {
  std::vector<Permutation> moves;
  for (std::size_t move = 0; move < classes.size(); ++move) {
    if (classes[move] == wanted) moves.push_back(level.moves[move]);
  }
  return moves;
}

/// Each cycle of n places is n - 1 exchanges.
int parity_of(const Permutation& permutation) {
  const Cells cycles = orbits_of({permutation}, permutation.size());
  int exchanges = 0;
  for (std::size_t place = 0; place < cycles.size(); ++place)
    exchanges += cycles[place] != place ? 1 : 0;
  return exchanges % 2;
}

}  // namespace

std::optional<std::vector<std::size_t>> Split::classes_of(const Permutations& level) {
  if (level.goal.size() > most_cells || level.moves.size() > most_moves || level.moves.empty() ||
      std::ranges::max(level.goal) > UINT8_MAX)
    return std::nullopt;
  std::array<std::vector<Permutation>, 2> members;
  std::vector<std::size_t> classes;
  for (const Permutation& move : level.moves) {
    const auto commutes = [&](const Permutation& other) {
      return followed_by(move, other) == followed_by(other, move);
    };
    classes.push_back(std::ranges::all_of(members[0], commutes) ? 0 : 1);
    if (!std::ranges::all_of(members[classes.back()], commutes)) return std::nullopt;
    members[classes.back()].push_back(move);
  }
  if (members[1].empty()) return std::nullopt;
  return classes;
}

std::optional<Split> Split::build(const Permutations& level, std::vector<std::size_t> classes,
                                  std::uint64_t work, Context& context) {
  const auto table_of = [&](std::size_t charged, const LineTable* other) {
    return LineTable::build(
        moves_of_class(level, classes, charged),
        orbits_of(moves_of_class(level, classes, 1 - charged), level.goal.size()), level.goal,
        other, work, context);
  };
  std::optional<LineTable> first = table_of(0, nullptr);
  std::optional<LineTable> second = first ? table_of(1, &*first) : std::nullopt;
  if (!first || !second) return std::nullopt;
  return Split{
      level, std::move(classes), {std::move(*first), std::move(*second)}, MoveOrder(level.moves)};
}

/// It can where all cells differ and every move is an odd permutation.
std::optional<int> Split::parity_from(const Cells& board) const {
  Permutation homes;
  for (const std::uint16_t kind : board) {
    if (std::ranges::count(level.goal, kind) != 1 || std::ranges::count(board, kind) != 1)
      return std::nullopt;
    homes.push_back(std::ranges::find(level.goal, kind) - level.goal.begin());
  }
  if (!std::ranges::all_of(level.moves, parity_of)) return std::nullopt;
  return parity_of(homes);
}

}  // namespace parproof::detail
