#include "analysis/graph/census.hpp"
#include "parproof/parproof.hpp"
#include "support/support.hpp"

namespace parproof::tests {
namespace {

Json published_counts(std::string_view id) {
  const Json all = *Json::parse(read_file(shared_path("search/distributions.json")));
  for (const Json& entry : all.items()) {
    if (entry["id"].text() == id) return entry["counts"];
  }
  return {};
}

std::string pancakes(int count) {
  std::string text = "Set CAKE " + std::to_string(count) + " 1\nSolved\nEnd\n";
  for (int flipped = 2; flipped <= count; ++flipped) {
    text += "Move " + std::string(flipped, 'F') + "\nCAKE\n";
    for (int place = 1; place <= count; ++place)
      text += std::to_string(place <= flipped ? flipped + 1 - place : place) + " ";
    text += "\nEnd\n";
  }
  return text;
}

/// Two bits for the peg of each disc, the smallest first.
struct FourPegs {
  using State = unsigned;
  using Move = int;

  static State start() { return 0; }
  static bool solved(State /*pegs*/) { return false; }

  void successors(State pegs, const auto& emit) const {
    unsigned covered = 0;
    for (int shift = 0; shift < 2 * discs; shift += 2) {
      const unsigned from = (pegs >> shift) & 3;
      for (unsigned to = 0; to < 4; ++to) {
        if (to != from && (covered & ((1U << from) | (1U << to))) == 0)
          emit(0, pegs ^ ((from ^ to) << shift));
      }
      covered |= 1U << from;
    }
  }

  int discs;
};

// Labels: corpus
TEST(DistributionsCorpus, TilesCubesAndPancakes) {
  SKIP_WITHOUT_SHARED();
  const Sandbox sandbox;
  sandbox.write("eight", "tiles\n0 1 2\n3 4 5\n6 7 8\n");
  sandbox.write("nine", pancakes(9));
  sandbox.write("ten", pancakes(10));
  const std::string cube = word(shared_path("search/tws/2x2x2.tws")) + " --set moves=U,R,F";
  const std::map<std::string, std::string> levels = {
      {"8-puzzle-corner", "eight"},
      {"pancake-9", "nine"},
      {"pancake-10", "ten"},
      {"cube-2x2x2-htm", cube},
      {"cube-2x2x2-qtm", cube + " --set metric=single-step"},
      {"puzzlernovice", word(shared_path("search/tws/puzzlernovice.tws"))}};
  for (const auto& [id, level] : levels) {
    EXPECT_EQ(sandbox.run("explore --whole --counts --json " + level).object()["per_depth"].dump(),
              published_counts(id).dump());
  }
}

// Labels: corpus
TEST(DistributionsCorpus, Hanoi) {
  SKIP_WITHOUT_SHARED();
  for (int discs = 4; discs <= 8; ++discs) {
    const FourPegs puzzle{discs};
    detail::Context context({});
    const detail::Space space(detail::bridge_to(puzzle, context), context);
    EXPECT_EQ(Json(take_census(space, context, true).per_depth).dump(),
              published_counts("hanoi-4peg-" + std::to_string(discs)).dump());
  }
}

}  // namespace
}  // namespace parproof::tests
