#include "parproof/adapter.hpp"

#include "edits.hpp"
#include "level_file.hpp"
#include "notes.hpp"
#include "puzzle.hpp"
#include "sample.hpp"

namespace parproof::dice {
namespace {

/// `WIDE 1` is another name for `BASIC`.
std::string fingerprint_of(Design design) {
  for (Effect& effect : design.rules.effects) {
    if (effect.kind == EffectKind::wide && effect.depth == 1) effect.kind = EffectKind::basic;
  }
  return write_level(design, design.start);
}

class DiceAdapter final : public Adapter {
 public:
  [[nodiscard]] const AdapterInfo& info() const override { return info_; }

  [[nodiscard]] Recognition recognise(const Text& head) const override {
    return recognise_level(head);
  }

  [[nodiscard]] std::vector<Level> read(const Text& text,
                                        const Settings& /*settings*/) const override {
    LevelFile file = read_level(text);
    std::vector<Level> levels;
    levels.push_back({.line = file.first_line,
                      .rules = describe(file.design.rules),
                      .fingerprint = fingerprint_of(file.design),
                      .notes = std::move(file.notes),
                      .remarks = std::move(file.remarks),
                      .start = [design = file.design] { return start_of(design); }});
    return levels;
  }

  [[nodiscard]] std::string sample_level(Random& random) const override {
    const Design design = sample_design(random);
    return write_level(design, design.start);
  }

  [[nodiscard]] std::optional<std::string> with_note(
      const Text& text, const Level& /*level*/, std::span<const std::string> moves) const override {
    // The line after the goal is the help line, so it must be there before a note can follow.
    const int help_line = read_level(text).goal_line + 1;
    std::string noted = text.with_line(note_text(moves));
    if (Text(noted).lines().back().number > help_line) return noted;
    return text.with_line(std::string(text.line_end()) + note_text(moves));
  }

  [[nodiscard]] std::vector<LevelEdit> edits(const Text& text, const Level& /*level*/,
                                             const Settings& /*settings*/) const override {
    return edits_of(read_level(text).design);
  }

 private:
  AdapterInfo info_{
      .name = "dice",
      .summary = "Looping Dice: swipe the rows and columns of a board that wraps at its edges",
      .example_move = "R0'",
      .abilities = dice_abilities,
      .game_splits_packs_at_blanks = true,
      .extensions_under_levels = {".txt"},
      .heuristics = {{"lines", "the cells that each row and column still lacks"}},
  };
};

}  // namespace

std::unique_ptr<Adapter> make_adapter() { return std::make_unique<DiceAdapter>(); }

}  // namespace parproof::dice
