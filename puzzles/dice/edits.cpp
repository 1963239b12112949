#include "edits.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "notation.hpp"

namespace parproof::dice {
namespace {

constexpr std::uint16_t bit_of(Letter letter) { return 1U << static_cast<int>(letter); }

class DiceEditor {
 public:
  explicit DiceEditor(const Design& design) : design_(design) {}

  std::vector<LevelEdit> run() {
    switch_off_rules();
    for (const Cell kind : design_.kinds) take_letters(kind);
    // A bond has two ends, and nothing tells which end of a goal's bond is which of the start's.
    for (const Axis axis : axes) {
      if (!design_.involves(bond_before(axis)) && !design_.involves(bond_after(axis))) continue;
      add_without(
          fmt::format("without the bonds between {}", axis == row_axis ? "rows" : "columns"),
          bit_of(bond_before(axis)) | bit_of(bond_after(axis)), std::nullopt);
    }
    swap_neighbours();
    return std::move(edits_);
  }

 private:
  void add(LevelEdit::Kind kind, std::string description, Design edited, bool adds = false) {
    edits_.push_back({kind, std::move(description),
                      [edited = std::move(edited)] { return write_level(edited, edited.start); },
                      adds});
  }

  void switch_off_rules() {
    for (std::size_t index = 0; index < validator_names.size(); ++index) {
      if (!design_.rules.has(static_cast<Validator>(index))) continue;
      Design edited = design_;
      edited.rules.validators &= ~(1U << index);
      add(LevelEdit::Kind::rule, fmt::format("without the validator {}", validator_names[index]),
          edited);
    }
    for (const Axis axis : axes) {
      const Effect effect = design_.rules.effects[axis];
      if (effect.kind == EffectKind::basic ||
          (effect.kind == EffectKind::wide && effect.depth == 1))
        continue;
      Design edited = design_;
      edited.rules.effects[axis] = {};
      add(LevelEdit::Kind::rule,
          fmt::format("without {} on the {}", effect_text(effect),
                      axis == row_axis ? "rows" : "columns"),
          edited);
    }
  }

  /// Dice of one kind cannot be told apart, so they all lose the letter.
  void take_letters(Cell kind) {
    for (const Letter letter :
         {Letter::bolt, Letter::enabler, Letter::fixed, Letter::horizontal, Letter::vertical}) {
      if (!kind.has(letter)) continue;
      add_without(fmt::format("without the letter {} on the dice {}",
                              letter_names[static_cast<std::size_t>(letter)], cell_label(kind)),
                  bit_of(letter), kind);
    }
  }

  void add_without(std::string description, unsigned letters, std::optional<Cell> only) {
    const auto stripped = [&](const Cells& board) {
      std::vector<Cell> cells;
      for (const std::uint16_t kind : board) {
        Cell& cell = cells.emplace_back(design_.kinds[kind]);
        if (only.value_or(cell) == cell) cell.letters &= ~letters;
      }
      return cells;
    };
    add(LevelEdit::Kind::piece, std::move(description),
        make_design(design_.rules, stripped(design_.start), stripped(design_.goal)));
  }

  void swap_neighbours() {
    const int columns = design_.rules.columns();
    const auto is_bonded = [&](int place) {
      return design_.kinds[design_.start[place]].letters >= bit_of(Letter::up);
    };
    for (int place = 0; place < design_.rules.cell_count(); ++place) {
      for (const int other : {(place + 1) % columns == 0 ? INT_MAX : place + 1, place + columns}) {
        if (other >= design_.rules.cell_count() || design_.start[place] == design_.start[other] ||
            is_bonded(place) || is_bonded(other))
          continue;
        Design edited = design_;
        std::swap(edited.start[place], edited.start[other]);
        add(LevelEdit::Kind::piece,
            fmt::format("with the dice in row {}, column {} and row {}, column {} swapped",
                        place / columns, place % columns, other / columns, other % columns),
            edited, true);
      }
    }
  }

  const Design& design_;
  std::vector<LevelEdit> edits_;
};

}  // namespace

std::vector<LevelEdit> edits_of(const Design& design) { return DiceEditor(design).run(); }

}  // namespace parproof::dice
