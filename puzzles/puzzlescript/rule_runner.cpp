#include "rule_runner.hpp"

#include <ranges>

#include "parproof/detail/instructions.hpp"

namespace parproof::puzzlescript {
namespace {

/// Passes over a group, and jumps back in a phase.
constexpr int most_repeats = 200;

/// Words that are worked on together. They may lie anywhere among other words.
using Lanes
    [[gnu::vector_size(lane_count * sizeof(Word)), gnu::aligned(sizeof(Word)), gnu::may_alias]] =
        Word;

/// Reads lanes of bits from a bit on.
void read_bits(const Word* words, Bit bit, Lanes& bits) {
  const Word* first = words + bit / word_bits;
  const unsigned shift = bit % word_bits;
  bits = (*reinterpret_cast<const Lanes*>(first) >> shift) |
         ((*reinterpret_cast<const Lanes*>(first + 1) << 1) << (word_bits - 1 - shift));
}

bool is_empty(const Lanes& lanes) {
  const Lanes halves = lanes | Lanes{lanes[2], lanes[3], lanes[0], lanes[1]};
  return (halves[0] | halves[1]) == 0;
}

/// Writes the bits of `cells`, from a bit on. Returns those that were otherwise, in any order.
template <bool Value>
Word write_bits(Word* words, Bit bit, Word cells) {
  Word* first = words + bit / word_bits;
  const unsigned shift = bit % word_bits;
  const Word low = (cells << shift) & (Value ? ~first[0] : first[0]);
  const Word high = ((cells >> 1) >> (word_bits - 1 - shift)) & (Value ? ~first[1] : first[1]);
  first[0] ^= low;
  first[1] ^= high;
  return low | high;
}

}  // namespace

RuleRunner::RuleRunner(const Stage& stage, Board& board)
    : stage_(stage),
      board_(board),
      words_(stage.grid.words()),
      final_commands_(stage.live.has_rigid ? 0 : cancel) {
  for (int cell = 0; cell < stage.grid.cells(); ++cell)
    row_order_.push_back(cell % stage.grid.height * stage.grid.width + cell / stage.grid.height);
  std::size_t patterns = 0;
  for (const CompiledGroup& group : stage.program.phases | std::views::join) {
    for (const CompiledRule& rule : group.rules)
      patterns = std::max(patterns, rule.patterns.size());
  }
  found_.resize(patterns * words_ + lane_count);
  paired_.resize(words_);
}

[[gnu::noinline]] void RuleRunner::run(std::span<const CompiledGroup> phase, bool is_late) {
  if (!phase.empty()) detail::run_fastest([&] { run_phase(phase, is_late); });
}

// What follows is `inline` so that it is compiled into `run`, with its instructions.

inline void RuleRunner::run_phase(std::span<const CompiledGroup> phase, bool is_late) {
  bool changed = false;
  int jumps = 0;
  for (std::size_t next = 0; next < phase.size();) {
    const CompiledGroup& group = phase[next++];
    if (board_.present.has_all(group.needs) && (is_late || board_.banned[next - 1] == 0)) {
      group_ = next - 1;
      changed |= group.is_random ? run_random_group(group) : run_group(group);
      if ((board_.commands & final_commands_) != 0) return;
    }
    if (!group.loop_start || !changed) continue;
    if (++jumps > most_repeats) return;
    next = *group.loop_start;
    changed = false;
  }
}

/// Ends as soon as every rule has been tried on the board as it now is, even within a pass.
inline bool RuleRunner::run_group(const CompiledGroup& group) {
  const CompiledRule* last_change = nullptr;
  for (int pass = 0; pass < most_repeats; ++pass) {
    board_.meter.spend(std::ssize(group.rules) * words_);
    for (const CompiledRule& rule : group.rules) {
      if (last_change == &rule && rule.settles) return true;
      if (board_.present.has_all(rule.needs) && run_rule(rule)) {
        last_change = &rule;
      } else if (last_change == &rule) {
        return true;
      }
    }
    if (last_change == nullptr) return false;
  }
  return true;
}

/// Draws one combination among those of all the rules.
[[gnu::noinline]] bool RuleRunner::run_random_group(const CompiledGroup& group) {
  const CompiledRule* chosen = nullptr;
  double total = 0;
  for (const CompiledRule& rule : group.rules) {
    board_.meter.spend(words_);
    if (!find_patterns(rule) || !list_matches(rule)) continue;
    double count = 1;
    for (const Matches& bracket : brackets_)
      count *= static_cast<double>(bracket.end - bracket.first);
    total += count;
    if (chosen == nullptr || static_cast<double>(board_.random.next()) * 0x1p-64 < count / total)
      chosen = &rule;
  }
  if (chosen == nullptr) return false;
  board_.has_drawn = true;
  find_patterns(*chosen);
  list_matches(*chosen);
  for (Matches& bracket : brackets_) bracket.at += board_.random.below(bracket.end - bracket.first);
  queue(chosen->commands);
  return write_combination();
}

inline bool RuleRunner::run_rule(const CompiledRule& rule) {
  return find_patterns(rule) && (rule.is_simultaneous ? run_at_once(rule) : run_in_order(rule));
}

/// After `find_patterns`.
inline bool RuleRunner::run_at_once(const CompiledRule& rule) {
  for (std::size_t next = 1; next < rule.patterns.size(); ++next) {
    if (rule.patterns[next].follows_ellipsis &&
        !pair_runs(&found_[(next - 1) * words_], rule.patterns[next - 1].length, rule.direction))
      return false;
  }
  queue(rule.commands);
  Word changed = 0;
  const Word* found = found_.data();
  for (const Pattern& pattern : rule.patterns) {
    for (int index = 0; index < words_; ++index) {
      const Word cells = *found++;
      if (cells == 0) continue;
      Word* words = &board_.words[index];
      for (const Bit bit : pattern.clears) changed |= write_bits<false>(words, bit, cells);
      for (const Bit bit : pattern.sets) changed |= write_bits<true>(words, bit, cells);
    }
    board_.present.add(pattern.made);
  }
  return changed != 0;
}

/// Keeps, in two planes of `found_`, the runs that have a partner across the ellipsis. Returns
/// whether there are any. `length` is that of the first run.
inline bool RuleRunner::pair_runs(Word* found, int length, Movement direction) {
  const int step = stage_.grid.step(direction);
  Word* seconds = found + words_;
  Word any = 0;
  board_.meter.spend(stage_.grid.cells());
  for (int index = 0; index < words_; ++index) {
    each_bit(found[index], index * word_bits, [&](int cell) {
      const int room = stage_.grid.room(cell, direction);
      Word partners = 0;
      for (int steps = length; steps <= room; ++steps) {
        const unsigned second = cell + steps * step;
        const Word partner = seconds[second / word_bits] & bit_at(second);
        paired_[second / word_bits] |= partner;
        partners |= partner;
      }
      if (partners == 0) found[index] ^= bit_at(cell);
      any |= partners;
    });
  }
  for (int index = 0; index < words_; ++index) seconds[index] = std::exchange(paired_[index], 0);
  return any != 0;
}

/// After `find_patterns`.
inline bool RuleRunner::run_in_order(const CompiledRule& rule) {
  if (!list_matches(rule)) return false;
  queue(rule.commands);
  if (!rule.writes) return false;
  bool changed = false;
  do {
    board_.meter.spend(std::ssize(rule.patterns));
    if (!changed || combination_matches()) changed |= write_combination();
  } while (next_combination());
  return changed;
}

/// `cancel` and `restart` drop the commands of all other rules, and `cancel` is the stronger.
inline void RuleRunner::queue(unsigned commands) {
  if (commands == 0) return;
  const auto strength = [](unsigned bits) {
    return (bits & cancel) != 0 ? 2 : (bits & restart) != 0 ? 1 : 0;
  };
  if (strength(commands) > strength(board_.commands)) {
    board_.commands = commands;
  } else if (strength(board_.commands) == 0) {
    board_.commands |= commands;
  }
}

/// Writes the matches in the lanes from a word on, and returns whether there are any.
inline bool RuleRunner::find_in_lanes(const Pattern& pattern, int index, Word* found) const {
  const Word* words = &board_.words[index];
  Lanes cells = *reinterpret_cast<const Lanes*>(&pattern.starts[index]);
  Lanes bits;
  for (const Test& test : pattern.tests) {
    read_bits(words, test.bit, bits);
    cells &= bits ^ test.flip;
  }
  for (const std::vector<Bit>& choice : pattern.choices) {
    if (is_empty(cells)) break;
    Lanes any = {};
    for (const Bit bit : choice) {
      read_bits(words, bit, bits);
      any |= bits;
    }
    cells &= any;
  }
  *reinterpret_cast<Lanes*>(found + index) = cells;
  return !is_empty(cells);
}

inline bool RuleRunner::matches_at(const Pattern& pattern, int cell) const {
  const auto is_set = [&](Bit bit) { return board_.has(bit + cell); };
  return std::ranges::all_of(
             pattern.tests,
             [&](const Test& test) { return is_set(test.bit) == (test.flip == 0); }) &&
         std::ranges::all_of(pattern.choices, [&](const auto& choice) {
           return std::ranges::any_of(choice, is_set);
         });
}

/// Fills `found_`, unless some pattern matches nowhere.
inline bool RuleRunner::find_patterns(const CompiledRule& rule) {
  Word* found = found_.data();
  for (const Pattern& pattern : rule.patterns) {
    bool any = false;
    for (int index = 0; index < words_; index += lane_count)
      any |= find_in_lanes(pattern, index, found);
    if (!any) return false;
    found += words_;
  }
  return true;
}

/// Fills `brackets_` from `found_`, unless some bracket has no match.
inline bool RuleRunner::list_matches(const CompiledRule& rule) {
  matches_.clear();
  brackets_.clear();
  for (std::size_t first = 0, end = 0; first < rule.patterns.size(); first = end) {
    for (++end; end < rule.patterns.size() && rule.patterns[end].follows_ellipsis;) ++end;
    const auto runs = std::span(rule.patterns).subspan(first, end - first);
    const std::size_t before = matches_.size();
    list_bracket(runs, &found_[first * words_], rule.direction);
    if (matches_.size() == before) return false;
    brackets_.push_back({runs, before, matches_.size(), before});
  }
  return true;
}

inline void RuleRunner::list_bracket(std::span<const Pattern> runs, const Word* found,
                                     Movement direction) {
  cells_.clear();
  for (int index = 0; index < words_; ++index)
    each_bit(found[index], index * word_bits, [&](int cell) { cells_.push_back(cell); });
  board_.meter.spend(std::ssize(cells_));
  if (direction >= Movement::left && cells_.size() > 1)
    std::ranges::sort(cells_, {}, [&](int cell) { return row_order_[cell]; });
  for (const int cell : cells_) {
    if (runs.size() == 1) {
      matches_.push_back({cell});
    } else {
      extend({cell}, 1, runs, found, direction);
    }
  }
}

/// Lists the ways to place the runs from one on, shortest ellipsis first.
void RuleRunner::extend(Match match, std::size_t run, std::span<const Pattern> runs,
                        const Word* found, Movement direction) {
  const int room = stage_.grid.room(match[run - 1], direction);
  const int step = stage_.grid.step(direction);
  board_.meter.spend(room);
  for (int steps = runs[run - 1].length; steps <= room; ++steps) {
    match[run] = match[run - 1] + steps * step;
    if (!has_bit(found + run * words_, match[run])) continue;
    if (run + 1 < runs.size()) {
      extend(match, run + 1, runs, found, direction);
      continue;
    }
    // Two ellipses can match in very many ways, and a list that grows is held twice for a moment.
    if (matches_.size() == matches_.capacity())
      board_.meter.hold(3 * matches_.size() * sizeof(Match));
    board_.meter.spend(sizeof(Match));
    matches_.push_back(match);
  }
}

/// The first bracket varies fastest.
inline bool RuleRunner::next_combination() {
  for (Matches& bracket : brackets_) {
    if (++bracket.at < bracket.end) return true;
    bracket.at = bracket.first;
  }
  return false;
}

inline bool RuleRunner::combination_matches() const {
  for (const Matches& bracket : brackets_) {
    for (std::size_t run = 0; run < bracket.runs.size(); ++run) {
      if (!matches_at(bracket.runs[run], matches_[bracket.at][run])) return false;
    }
  }
  return true;
}

inline bool RuleRunner::write_combination() {
  bool changed = false;
  for (const Matches& bracket : brackets_) {
    for (std::size_t run = 0; run < bracket.runs.size(); ++run)
      changed |= write(bracket.runs[run], matches_[bracket.at][run]);
  }
  return changed;
}

inline bool RuleRunner::write(const Pattern& pattern, int cell) {
  bool changed = false;
  for (const Bit bit : pattern.clears) changed |= board_.clear(bit + cell);
  for (const Bit bit : pattern.sets) changed |= board_.set(bit + cell);
  board_.present.add(pattern.made);
  for (const auto [offset, layer] : pattern.rigid_marks)
    changed |= board_.marks.add({cell + offset, layer, group_});
  for (const auto [offset, written] : pattern.draws) changed |= write_draw(*written, cell + offset);
  return changed;
}

[[gnu::noinline]] bool RuleRunner::write_draw(const RuleCell& written, int cell) {
  const Planes& planes = stage_.planes;
  bool changed = false;
  const auto put = [&](int plane, bool value) {
    const Bit bit = plane * word_bits + cell;
    changed |= value ? board_.set(bit) : board_.clear(bit);
    if (value) board_.present.add(planes.presence_of(plane));
  };
  board_.has_drawn = true;
  if (!written.random_objects.empty()) {
    const int drawn = board_.random.pick(written.random_objects);
    const int layer = stage_.game->layer_of(drawn);
    for (const int object : stage_.game->layers[layer]) put(planes.of(object), object == drawn);
    for (const Movement movement : movements) put(planes.of({layer, movement}), false);
  }
  for (const int layer : written.random_movements) {
    const Movement drawn = board_.random.pick(directions);
    for (const Movement movement : movements) put(planes.of({layer, movement}), movement == drawn);
  }
  return changed;
}

}  // namespace parproof::puzzlescript
