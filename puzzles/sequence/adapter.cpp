#include "parproof/adapter.hpp"

#include "level_file.hpp"
#include "notation.hpp"
#include "parproof/make_position.hpp"
#include "puzzle.hpp"

namespace parproof::sequence {
namespace {

/// At most five pieces, anywhere on a board of at most twelve squares. Some cannot be solved.
Design sample_design(Random& random) {
  constexpr std::array<std::array<int, 2>, 5> sizes = {{{1, 2}, {2, 2}, {2, 3}, {3, 2}, {2, 4}}};
  const auto [rows, columns] = random.pick(sizes);
  Design design{{.rows = rows, .columns = columns}};
  Rules& rules = design.rules;
  rules.perimeter = rows == 1;
  rules.piece_count = rows * columns == 6 ? random.between(3, 5) : std::min(3, rows * columns);
  rules.minimum = random.between(1, std::min(3, rules.piece_count));
  const bool has_few_drags = rules.minimum > 1 && rows * columns == 6;
  if (has_few_drags && random.below(2) == 0) rules.metric = Metric::drags;
  std::vector<Square> squares;
  squares.reserve(most_pieces);
  for (int index = 0; index < rows * columns; ++index) {
    squares.push_back(square_at(index / columns, index % columns));
  }
  random.shuffle(squares);
  std::copy_n(squares.begin(), rules.piece_count, design.start.begin());
  return design;
}

class SequenceAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return recognise_level(head);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text, const Settings& settings) const override {
    const Design design = read_level(text, settings);
    std::vector<Level> levels;
    levels.push_back({.line = text.lines().front().number,
                      .rules = describe(design.rules),
                      .fingerprint = write_level(design.rules, design.start),
                      .start = [design] { return make_position(SequencePuzzle(design)); }});
    return levels;
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    const Design design = sample_design(random);
    return write_level(design.rules, design.start);
  }

 private:
  AdapterInfo info_{
      .name = "sequence",
      .summary = "Sequence drag: pull trains of numbered pieces into winding order",
      .example_move = "2+D",
      .abilities = SequencePuzzle::abilities,
      .extensions = {".seq"},
      .heuristics = {{"distance", "the farthest piece, or half the missing links; for steps"}},
      .options = {{"minimum", "the fewest pieces in a train (default: 3)"},
                  {"perimeter", "yes or no: a ring of empty squares around the grid"},
                  {"metric", "count steps (default) or drags"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<SequenceAdapter>(); }

}  // namespace parproof::sequence
