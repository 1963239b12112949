// A whole puzzle: measure 4 litres with jugs of 3 and 5 litres.

#include <algorithm>
#include <iostream>
#include <parproof/parproof.hpp>
#include <string_view>
#include <utility>

struct Jugs {
  using State = std::pair<int, int>;  // Litres in the small jug, and in the large one.
  using Move = std::string_view;

  static State start() { return {0, 0}; }
  static bool solved(const State& state) { return state.second == 4; }

  static void successors(const State& state, const auto& emit) {
    const auto [small, large] = state;
    const int into_large = std::min(small, 5 - large);
    const int into_small = std::min(large, 3 - small);
    emit("fill the small jug", State{3, large});
    emit("fill the large jug", State{small, 5});
    emit("empty the small jug", State{0, large});
    emit("empty the large jug", State{small, 0});
    emit("pour small into large", State{small - into_large, large + into_large});
    emit("pour large into small", State{small + into_small, large - into_small});
  }
};

int main() {  // NOLINT(bugprone-exception-escape): `solve` throws only for bad options.
  const auto result = parproof::solve(Jugs{});
  std::cout << name_of(result.status) << ": " << result.length() << " moves\n";
  for (const std::string_view move : result.moves) std::cout << move << '\n';
}
