#include "layout.hpp"

#include <fmt/format.h>

#include "parproof/errors.hpp"

namespace parproof::snakes {
namespace {

std::vector<int> free_squares(const Rules& rules, Random& random) {
  std::vector<int> taken = rules.ends;
  for (const Jump& jump : rules.jumps()) taken[jump.to] = 1;
  std::vector<int> squares;
  for (int square = 2; square < rules.last; ++square) {
    if (taken[square] == 0) squares.push_back(square);
  }
  random.shuffle(squares);
  return squares;
}

void join(Rules& rules, int one, int other, bool snake) {
  if ((one > other) != snake) std::swap(one, other);
  rules.ends[one] = other;
}

}  // namespace

void lay_out(Rules& rules, int snakes, int ladders, Random& random) {
  std::ranges::fill(rules.ends, 0);
  const std::vector<int> squares = free_squares(rules, random);
  if (snakes + ladders > std::ssize(squares) / 2) {
    throw UsageError(fmt::format("a board of {} squares has room for {} snakes and ladders in all",
                                 rules.last, squares.size() / 2));
  }
  for (int jump = 0; jump < snakes + ladders; ++jump)
    join(rules, squares[2 * jump], squares[(2 * jump) + 1], jump < snakes);
}

void move_jump(Rules& rules, Random& random) {
  const std::vector<Jump> jumps = rules.jumps();
  if (jumps.empty()) return;
  const Jump jump = random.pick(jumps);
  const std::vector<int> squares = free_squares(rules, random);
  if (squares.empty()) return;
  const std::array others = {jump.from, jump.to, squares.size() > 1 ? squares[1] : jump.to};
  rules.ends[jump.from] = 0;
  join(rules, squares[0], random.pick(others), jump.is_snake());
}

}  // namespace parproof::snakes
