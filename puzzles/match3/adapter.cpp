#include "parproof/adapter.hpp"

#include "matching.hpp"
#include "parproof/make_position.hpp"
#include "parproof/toolkit/keyword_file.hpp"
#include "puzzle.hpp"

namespace parproof::match3 {
namespace {

Objective objective_of(const Design& design) {
  if (design.setup.queue.empty()) return Objective::expected_score;
  return design.target.is_set() ? Objective::fewest_moves : Objective::highest_score;
}

/// Two moves for a target on a 3x3 board.
Design sample_design(Random& random) {
  Design design{.size = least_size, .moves = 2};
  random.shuffle(design.setup.queue);
  for_each_cell(Lines(design.size).cells(), [&](int cell) {
    design.board.put(cell, {random.between(0, monster_count - 1), random.between(0, 3) / 3});
  });
  if (random.below(2) == 0) {
    design.target.score = 10 * random.between(2, 16);
  } else {
    design.target.cube = {random.between(0, monster_count - 1), 2};
  }
  return design;
}

/// Exchanges a cube with another or gives it another monster, unless that lines up three.
Design varied(Design design, bool symmetric, Random& random) {
  const Lines lines(design.size);
  const auto any_cell = [&] {
    return (random.between(0, design.size - 1) * stride) + random.between(0, design.size - 1);
  };
  for (int attempt = 0; attempt < 1000; ++attempt) {
    Board board = design.board;
    for (int change = 0; change <= attempt / 20; ++change) {
      const int cell = any_cell();
      if (random.below(2) == 0) board.exchange(cell, any_cell());
      board.put(cell, {random.between(0, monster_count - 1), board.level_at(cell)});
    }
    for_each_cell(symmetric ? lines.cells() : 0, [&](int cell) {
      const int mirror = cell + design.size - 1 - (2 * (cell % stride));
      if (mirror < cell) board.put(cell, board.at(mirror));
    });
    if (anchors_of(lines.triples(board)) != 0) continue;
    design.board = board;
    break;
  }
  return design;
}

class Match3Adapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return toolkit::recognise_header(head, header);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    const LevelFile file = read_level(text, settings);
    const Design& design = file.design;
    std::vector<Level> levels;
    levels.push_back({.line = text.lines().front().number,
                      .rules = describe(design),
                      .fingerprint = write_level(design),
                      .objective = objective_of(design),
                      .start = [design] { return make_position(Match3Puzzle(design)); }});
    // Elsewhere the moves are the length of the game, and no par.
    if (design.moves && objective_of(design) == Objective::fewest_moves) {
      levels[0].move_limit = {*design.moves, file.moves_line};
    }
    return levels;
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    return write_level(sample_design(random));
  }

  [[nodiscard]] std::optional<std::string> variant(const Variation& variation,
                                                   Random& random) const override {
    Design design = read_level(variation.level, {}).design;
    if (variation.par) design.moves = variation.par;
    return write_level(varied(design, variation.symmetric, random));
  }

 private:
  AdapterInfo info_{
      .name = "match3",
      .summary = "Match-3: swap or remove cubes, so that lines of three merge and cascade",
      .example_move = "swap 0,1 2,2",
      .abilities = Match3Puzzle::abilities,
      .extensions = {".match3", ".m3"},
      .heuristics = {{"next-move", "whether one more move can reach the target"}},
      .options = {{"moves", "how many moves the player has"},
                  {"target", "a score, a cube such as b3, or none"},
                  {"table", "king or basic"},
                  {"queue", "the letters of the refill queue"},
                  {"refill", "random, in place of the queue"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<Match3Adapter>(); }

}  // namespace parproof::match3
