#include "rules.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "notation.hpp"
#include "parproof/errors.hpp"

namespace parproof::dice {
namespace {

int wrap(int number, int count) { return ((number % count) + count) % count; }

bool line_holds(const Design& design, const Cells& board, Axis axis, int line, Letter letter) {
  for (int position = 0; position < design.rules.line_length(axis); ++position) {
    if (design.kinds[board[design.rules.place(axis, line, position)]].has(letter)) return true;
  }
  return false;
}

void check_hop(const Rules& rules, Cell cell, const Hop& hop) {
  const auto refuse = [&](Letter letter, std::string_view what, std::string_view how) {
    if (!cell.has(letter) || !forbids(rules, letter, hop)) return;
    throw IllegalMove(fmt::format("it would move the {} in row {}, column {}{}", what,
                                  hop.from / rules.columns(), hop.from % rules.columns(), how));
  };
  refuse(Letter::fixed, "fixed cell", rules.has(Validator::immobile) ? "" : " over the edge");
  refuse(Letter::horizontal, "horizontal arrow", " vertically");
  refuse(Letter::vertical, "vertical arrow", " horizontally");
}

}  // namespace

bool Rules::uses(Letter letter) const {
  const auto is = [&](Axis axis, EffectKind kind) { return effects[axis].kind == kind; };
  switch (letter) {
    case Letter::bolt:
      return is(row_axis, EffectKind::lightning) || is(column_axis, EffectKind::lightning);
    case Letter::enabler:
      return has(Validator::enabler);
    case Letter::fixed:
      return has(Validator::immobile) || has(Validator::dynamic);
    case Letter::horizontal:
    case Letter::vertical:
      return has(Validator::arrows);
    case Letter::up:
    case Letter::down:
      return is(row_axis, EffectKind::bandaged);
    case Letter::left:
    case Letter::right:
      return is(column_axis, EffectKind::bandaged);
  }
  return false;
}

int Rules::place(Axis axis, int line, int position) const {
  line = wrap(line, lines[axis]);
  position = wrap(position, line_length(axis));
  return axis == row_axis ? (line * columns()) + position : (position * columns()) + line;
}

bool Design::involves(Letter letter) const {
  return rules.uses(letter) &&
         std::ranges::any_of(kinds, [&](Cell kind) { return kind.has(letter); });
}

bool Design::has_fixed_moves() const {
  for (std::size_t letter = 0; letter < letter_names.size(); ++letter) {
    if (involves(static_cast<Letter>(letter))) return false;
  }
  return !rules.has(Validator::enabler);
}

Design make_design(const Rules& rules, const std::vector<Cell>& start,
                   const std::vector<Cell>& goal) {
  Design design{rules, start, {}, {}};
  std::vector<Cell>& kinds = design.kinds;
  kinds.insert(kinds.end(), goal.begin(), goal.end());
  std::ranges::sort(kinds);
  kinds.erase(std::ranges::unique(kinds).begin(), kinds.end());
  const auto index_of = [&](Cell cell) {
    return static_cast<std::uint16_t>(std::ranges::lower_bound(kinds, cell) - kinds.begin());
  };
  std::ranges::transform(start, std::back_inserter(design.start), index_of);
  std::ranges::transform(goal, std::back_inserter(design.goal), index_of);
  return design;
}

Grip grip_of(const Design& design, const Cells& board, Swipe swipe) {
  const Effect effect = design.rules.effects[swipe.axis];
  const auto holds = [&](int line, Letter letter) {
    return line_holds(design, board, swipe.axis, line, letter);
  };
  if (effect.kind == EffectKind::lightning) {
    return {swipe.line, holds(swipe.line, Letter::bolt) ? 2 : 1};
  }
  if (effect.kind != EffectKind::bandaged) return {swipe.line, effect.depth};
  Bonds bonds;
  for (int line = 0; line < design.rules.lines[swipe.axis]; ++line) {
    if (holds(line, bond_before(swipe.axis))) bonds.before |= 1U << line;
    if (holds(line, bond_after(swipe.axis))) bonds.after |= 1U << line;
  }
  return bonded_block(bonds, swipe.line, design.rules.lines[swipe.axis]);
}

std::vector<Hop> hops_of(const Rules& rules, Axis axis, Grip grip, bool reversed) {
  const EffectKind kind = rules.effects[axis].kind;
  const int length = rules.line_length(axis);
  const int first = grip.first_line;
  std::vector<Hop> hops;
  const auto slide = [&](int line, int steps) {
    for (int position = 0; position < length; ++position) {
      const int from = rules.place(axis, line, position);
      const bool leaves = position + steps < 0 || position + steps >= length;
      if (leaves && kind == EffectKind::carousel) {
        const int other_line = line == first ? first + 1 : first;
        hops.push_back({from, rules.place(axis, other_line, position),
                        first + 1 == rules.lines[axis], axis == row_axis, other_line - line});
      } else {
        hops.push_back(
            {from, rules.place(axis, line, position + steps), leaves, axis != row_axis, steps});
      }
    }
  };

  const int forward = reversed ? -1 : 1;
  if (kind == EffectKind::lightning) {
    slide(first, forward * grip.extent);
  } else if (kind == EffectKind::gear || kind == EffectKind::carousel) {
    slide(first, forward);
    slide(first + 1, -forward);
  } else {
    for (int line = first; line < first + grip.extent; ++line) slide(line, forward);
  }
  return hops;
}

bool forbids(const Rules& rules, Letter letter, const Hop& hop) {
  if (letter == Letter::fixed) {
    return rules.has(Validator::immobile) || (rules.has(Validator::dynamic) && hop.over_edge);
  }
  return rules.has(Validator::arrows) &&
         letter == (hop.vertical ? Letter::horizontal : Letter::vertical);
}

Cells after_swipe(const Design& design, const Cells& board, Swipe swipe) {
  const Rules& rules = design.rules;
  Cells next = board;
  bool enabled = !rules.has(Validator::enabler);
  for (const Hop& hop : hops_of(rules, swipe.axis, grip_of(design, board, swipe), swipe.reversed)) {
    const Cell cell = design.kinds[board[hop.from]];
    check_hop(rules, cell, hop);
    enabled = enabled || cell.has(Letter::enabler);
    next[hop.to] = board[hop.from];
  }
  if (!enabled) throw IllegalMove("none of the cells that it would move is an enabler");
  return next;
}

Permutations permutations_of(const Design& design) {
  const Rules& rules = design.rules;
  Permutations permutations{{}, design.goal};
  for (const Axis axis : axes) {
    for (int line = 0; line < rules.lines[axis]; ++line) {
      for (const bool reversed : {false, true}) {
        Cells& move = permutations.moves.emplace_back(rules.cell_count());
        std::iota(move.begin(), move.end(), 0);
        for (const Hop& hop : hops_of(rules, axis, {line, rules.effects[axis].depth}, reversed)) {
          move[hop.from] = static_cast<std::uint16_t>(hop.to);
        }
      }
    }
  }
  return permutations;
}

std::string cell_mismatch(const Design& design, const Cells& board) {
  std::vector<std::string> differences;
  for (std::size_t kind = 0; kind < design.kinds.size(); ++kind) {
    const auto in_start = std::ranges::count(board, kind);
    const auto in_goal = std::ranges::count(design.goal, kind);
    if (in_start == in_goal) continue;
    differences.push_back(fmt::format("'{}' ({} in the start, {} in the goal)",
                                      cell_text(design.kinds[kind]), in_start, in_goal));
  }
  if (differences.empty()) return {};
  return fmt::format("the start and the goal have different cells: {}",
                     fmt::join(differences, ", "));
}

}  // namespace parproof::dice
