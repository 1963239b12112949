#include "dice/random_levels.hpp"
#include "parproof/solve.hpp"
#include "support/support.hpp"
#include "techniques/symmetry/canonical_form.hpp"

namespace parproof::tests {
namespace {

/// One of five ways to move a whole board. Some turn the letters with it, as a symmetry must, and
/// some do not, so that boards also look symmetric where they are not.
struct BoardMap {
  std::size_t way;
  bool turns_letters;

  [[nodiscard]] Board operator()(Board board) const {
    if (way == 0 && board.size() == board[0].size())
      board = relettered(PlainDice::transposed(board), "HVULDR");
    if (way == 1 || way == 2) std::ranges::reverse(board = relettered(board, "UD"));
    if (way == 2) {
      for (auto& row : board = relettered(board, "LR")) std::ranges::reverse(row);
    }
    if (way == 3) std::ranges::rotate(board, board.begin() + 1);
    if (way == 4) {
      for (auto& row : board) std::ranges::rotate(row, row.begin() + std::ssize(row) / 2);
    }
    return board;
  }

  [[nodiscard]] Board relettered(Board board, std::string_view pairs) const {
    for (auto& row : board) {
      for (std::string& cell : row) {
        const std::size_t index = pairs.find(cell[0]);
        if (turns_letters && index != std::string_view::npos) cell[0] = pairs[index ^ 1];
      }
    }
    return board;
  }
};

Board small_board(Random& random, const PlainDice& rules, int rows, int columns) {
  std::string letters = "E";
  const auto offer = [&](std::string_view word, const char* some) {
    if ((rules.row_effect + rules.column_effect + rules.validators).find(word) != std::string::npos)
      letters += some;
  };
  offer("LIGHTNING", "BB");
  offer("BANDAGED", "UDLR");
  offer("IC+", "F");
  offer("DYNAMIC", "F");
  offer("ARROWS", "HV");
  Board board(rows, PlainDice::Row(columns));
  for (auto& row : board) {
    for (std::string& cell : row) {
      cell = random.below(4) == 0 ? random.pick(letters) + std::string("0")
                                  : std::to_string(random.below(2));
    }
  }
  return board;
}

/// Takes each cell from the board's image where that is the lesser, until the map changes nothing.
Board made_symmetric(Board board, const BoardMap& map) {
  for (int round = 0; round < 4; ++round) {
    const Board image = map(board);
    for (std::size_t row = 0; row < board.size(); ++row) {
      for (std::size_t column = 0; column < board[0].size(); ++column) {
        if (image[row][column].size() > board[row][column].size() || image[row][column] == "1") {
          if (board[row][column].size() == 1) board[row][column] = image[row][column];
        }
      }
    }
  }
  return board;
}

std::string level_with_symmetry(Random& random, unsigned combination) {
  PlainDice rules = rule_combination(combination);
  if (random.below(3) == 0) rules.column_effect = rules.row_effect;
  for (std::string* effect : {&rules.row_effect, &rules.column_effect})
    *effect += *effect == "WIDE" ? " 2" : "";
  const auto [rows, columns] =
      random.pick(std::array<std::pair<int, int>, 4>{{{3, 3}, {3, 3}, {2, 4}, {4, 2}}});
  const BoardMap first{random.below(5), random.below(4) != 0};
  const BoardMap second{random.below(5), random.below(4) != 0};
  const Board start = made_symmetric(small_board(random, rules, rows, columns), first);
  return dice_level(rules, start, random.below(4) == 0 ? shuffled(start, random) : second(start));
}

TEST(Symmetry, ChangesNoAnswerUnderAnyRuleCombination) {
  Random random(3);
  int merged = 0;
  int reflected = 0;
  for (unsigned round = 0; round < 5 * rule_combinations && !HasFailure(); ++round) {
    const std::string text = level_with_symmetry(random, round % rule_combinations);
    const auto position = level_of("dice", text).start();
    const auto plain = solve(
        *position, {.threads = 1, .memory_limit = 1 << 28, .techniques = {.symmetry = false}});
    const auto result = solve(*position, {.threads = 1, .memory_limit = 1 << 28});
    EXPECT_EQ(name_of(result.status), name_of(plain.status)) << text;
    EXPECT_EQ(result.length(), plain.length()) << text;
    if (plain.length() < 2) continue;
    detail::Context context({.memory_limit = 1 << 28});
    const detail::Space space(*position, context);
    const detail::CanonicalForm canonical(space, context, true);
    merged += canonical.merges() ? 1 : 0;
    reflected += canonical.reflects() ? 1 : 0;
  }
  EXPECT_GT(merged, 100);
  EXPECT_GT(reflected, 100);
}

TEST(Symmetry, StoresFarFewerStatesOnAnyThreads) {
  const Board start = numbered_board(3, 3);
  const auto position = level_of("dice", dice_level({"CAROUSEL", "CAROUSEL", "NONE"}, start,
                                                    PlainDice::transposed(start)))
                            .start();
  const auto plain = solve(*position, {.techniques = {.symmetry = false}});
  for (const unsigned threads : {1U, 3U}) {
    const auto result = solve(*position, {.threads = threads});
    EXPECT_EQ(result.status, Status::optimal);
    EXPECT_EQ(optimum_of(result), optimum_of(plain));
    EXPECT_LT(result.statistics.stored, plain.statistics.stored);
  }
}

TEST(Symmetry, HoldsBeyondMemoryOnAnyThreads) {
  const Board start = numbered_board(4, 4, 2);
  int beyond = 0;
  for (const std::string effect : {"BASIC", "GEAR", "CAROUSEL"}) {
    for (const Board& goal : {PlainDice::transposed(start), Board(start.rbegin(), start.rend())}) {
      const auto position =
          level_of("dice", dice_level({effect, effect, "NONE"}, start, goal)).start();
      const auto ample = solve(*position);
      const std::size_t bytes = std::max<std::size_t>(ample.statistics.peak_bytes / 3, 200'000);
      beyond += ample.statistics.peak_bytes > bytes ? 1 : 0;
      const auto result = solve(*position, {.threads = 2, .memory_limit = bytes});
      EXPECT_EQ(result.status, ample.status);
      EXPECT_EQ(result.length(), ample.length());
    }
  }
  EXPECT_GE(beyond, 3);
}

TEST(Symmetry, HoldsOnBoardsOfEveryKeyWidth) {
  for (const int side : {4, 6, 8, 9, 12}) {
    for (const int repeats : {side, 4}) {
      const Board goal = numbered_board(side, side, repeats);
      const PlainDice rules{"GEAR", "GEAR", "NONE"};
      Board start = goal;
      for (const int line : {0, side / 2}) start = *rules.swipe(start, false, line, 1);
      start = *rules.swipe(start, true, 1, 1);
      const auto position = level_of("dice", dice_level(rules, start, goal)).start();
      EXPECT_EQ(optimum_of(solve(*position)),
                optimum_of(solve(*position, {.algorithm = "bidirectional"})));
    }
  }
}

TEST(Symmetry, NeverRenamesACellThatTheRulesSee) {
  // With the fixed cell taken for a plain one, one swipe to the left would seem to do.
  EXPECT_EQ(solve(*level_of("dice", "1\n4\nBASIC|BASIC|DYNAMIC\nF 1,0,2,3\n0,2,3,F 1\n").start())
                .length(),
            3);
}

}  // namespace
}  // namespace parproof::tests
