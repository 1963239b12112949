#pragma once

#include "board.hpp"

namespace parproof::puzzlescript {

/// Matches rules and writes them: patterns, rules, groups and loops.
class RuleRunner {
 public:
  RuleRunner(const Stage& stage, Board& board);

  void run(std::span<const CompiledGroup> phase, bool is_late);

 private:
  /// The cell of each run of a bracket.
  using Match = std::array<int, 3>;

  /// The matches of a bracket, in `matches_`, and the one that is in hand.
  struct Matches {
    std::span<const Pattern> runs;
    std::size_t first;
    std::size_t end;
    std::size_t at;
  };

  void run_phase(std::span<const CompiledGroup> phase, bool is_late);
  bool run_group(const CompiledGroup& group);
  bool run_random_group(const CompiledGroup& group);
  bool run_rule(const CompiledRule& rule);
  bool run_at_once(const CompiledRule& rule);
  bool pair_runs(Word* found, int length, Movement direction);
  bool run_in_order(const CompiledRule& rule);
  void queue(unsigned commands);

  bool find_in_lanes(const Pattern& pattern, int index, Word* found) const;
  [[nodiscard]] bool matches_at(const Pattern& pattern, int cell) const;
  bool find_patterns(const CompiledRule& rule);
  bool list_matches(const CompiledRule& rule);
  void list_bracket(std::span<const Pattern> runs, const Word* found, Movement direction);
  void extend(Match match, std::size_t run, std::span<const Pattern> runs, const Word* found,
              Movement direction);
  bool next_combination();
  [[nodiscard]] bool combination_matches() const;

  bool write_combination();
  bool write(const Pattern& pattern, int cell);
  bool write_draw(const RuleCell& written, int cell);

  const Stage& stage_;
  Board& board_;
  int words_;
  /// With one rigid rule, a cancelled attempt at a turn may yet be made again.
  unsigned final_commands_;
  std::size_t group_ = 0;
  /// For each cell, its place when cells are counted row by row.
  std::vector<int> row_order_;
  /// A plane for each pattern of the rule in hand.
  std::vector<Word> found_;
  std::vector<Word> paired_;
  std::vector<int> cells_;
  std::vector<Match> matches_;
  std::vector<Matches> brackets_;
};

}  // namespace parproof::puzzlescript
