// The Towers of Hanoi with four pegs and seven discs.

#include <array>
#include <iostream>
#include <parproof/parproof.hpp>

struct Hanoi {
  using State = std::array<unsigned, 4>;  // Each peg's discs, as bits. The lowest is the smallest.
  using Move = int;                       // Four times the peg that it leaves, plus the other.

  static State start() { return {127, 0, 0, 0}; }
  static bool solved(const State& pegs) { return pegs[3] == 127; }

  static void successors(const State& pegs, const auto& emit) {
    for (int move = 0; move < 16; ++move) {
      const unsigned disc = pegs[move / 4] & -pegs[move / 4];
      if (disc == 0 || pegs[move % 4] % (2 * disc) != 0) continue;
      State next = pegs;
      next[move / 4] -= disc;
      next[move % 4] += disc;
      emit(move, next);
    }
  }
};

int main() {  // NOLINT(bugprone-exception-escape): `solve` throws only for bad options.
  std::cout << parproof::solve(Hanoi{}).length() << " moves\n";
}
